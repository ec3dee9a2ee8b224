#include "ob_battle.h"

bool ob_battle_is_fired(const ObBattle *battle, unsigned cell)
{
    return battle->sides[battle->shooter].chart.marks[cell] != OB_OPEN;
}

static bool is_open(const ObBattle *battle, unsigned cell)
{
    return ob_on_board(&battle->rules, cell) && !ob_battle_is_fired(battle, cell);
}

bool ob_battle_may_call(const ObBattle *battle, unsigned cell)
{
    for (unsigned i = 0; i < battle->call_count; i++)
        if (battle->calls[i] == cell)
            return false;
    return battle->phase == OB_CALLING && is_open(battle, cell);
}

static unsigned volley_size(const ObBattle *battle)
{
    if (!ob_rule(&battle->rules, OB_SALVO))
        return 1;
    unsigned ships = battle->sides[battle->shooter].afloat, open_cells = 0;
    for (unsigned cell = 0; cell < OB_CELLS; cell++)
        open_cells += is_open(battle, cell);
    return ships < open_cells ? ships : open_cells;
}

static void begin_turn(ObBattle *battle, ObPlayer shooter)
{
    battle->shooter = shooter;
    battle->phase = OB_CALLING;
    battle->call_count = 0;
    battle->shot = 0;
    battle->volley = volley_size(battle);
}

static ObSide fresh_side(const ObRules *rules, const ObFleet *fleet)
{
    return (ObSide){.fleet = *fleet, .afloat = rules->board->ship_count, .chart.latest_hit = OB_NO_CELL};
}

void ob_battle_begin(ObBattle *battle, const ObRules *rules, const ObFleet *ours, const ObFleet *theirs, ObPlayer first)
{
    *battle = (ObBattle){.rules = *rules, .aim = OB_NO_CELL};
    battle->sides[OB_US] = fresh_side(rules, ours);
    battle->sides[OB_THEM] = fresh_side(rules, theirs);
    begin_turn(battle, first);
}

static void launch(ObBattle *battle)
{
    battle->phase = OB_LAUNCH;
    battle->sinking.shown = false;
}

void ob_battle_call(ObBattle *battle, unsigned cell)
{
    battle->aim = OB_NO_CELL;
    battle->calls[battle->call_count++] = (uint8_t)cell;
    if (battle->call_count == battle->volley)
        launch(battle);
}

static void announce_sinking(ObBattle *battle, unsigned ship)
{
    ObChart *chart = &battle->sides[battle->shooter].chart;
    ObBerth berth = battle->sides[ob_other(battle->shooter)].fleet.berths[ship];
    unsigned length = ob_ship_length(&battle->rules, ship);
    for (unsigned i = 0; i < length; i++)
        chart->marks[ob_berth_cell(berth, i)] = OB_STRUCK;
    chart->sunk_cells += length;
    battle->sinking.shown = true;
    battle->sinking.by = battle->shooter;
    battle->sinking.ship = ship;
}

static ObOutcome strike(ObBattle *battle, unsigned cell)
{
    ObChart *chart = &battle->sides[battle->shooter].chart;
    ObSide *target = &battle->sides[ob_other(battle->shooter)];
    if (!ob_fleet_covers(&target->fleet, cell)) {
        chart->marks[cell] = OB_MISSED;
        return OB_MISS;
    }
    chart->marks[cell] = OB_STRUCK;
    chart->latest_hit = cell;

    unsigned ship = ob_fleet_ship_at(&target->fleet, cell);
    unsigned hits_to_sink = ob_rule(&battle->rules, OB_ONE_HIT_SINK) ? 1 : ob_ship_length(&battle->rules, ship);
    if (target->sunk[ship] || ++target->damage[ship] < hits_to_sink)
        return OB_HIT;
    target->sunk[ship] = true;
    target->afloat--;
    if (!ob_rule(&battle->rules, OB_ANNOUNCE_SUNK))
        return OB_HIT;
    announce_sinking(battle, ship);
    return OB_SUNK;
}

void ob_battle_end_beat(ObBattle *battle)
{
    if (battle->phase == OB_LAUNCH) {
        battle->outcome = strike(battle, battle->calls[battle->shot]);
        battle->phase = OB_RESULT;
    } else if (!battle->sides[ob_other(battle->shooter)].afloat) {
        battle->phase = OB_OVER;
    } else if (++battle->shot < battle->call_count) {
        launch(battle);
    } else {
        bool again = ob_rule(&battle->rules, OB_FIRE_AGAIN) && battle->outcome != OB_MISS;
        begin_turn(battle, again ? battle->shooter : ob_other(battle->shooter));
    }
}
