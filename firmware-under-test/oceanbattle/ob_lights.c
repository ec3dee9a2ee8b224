/* The grid, drawn from the state alone. Later layers cover earlier ones. */
#include "ob_console.h"

typedef HalLook Grid[OB_CELLS];

static void paint_placing(Grid grid, const ObConsole *console)
{
    const ObPlacing *placing = &console->placing;
    bool editing = console->screen == OB_SCREEN_EDITOR;
    HalLook selected = editing && ob_editor_verdict(console) == OB_LEGAL ? OB_LOOK_SHIP : OB_LOOK_SELECTED;
    for (unsigned cell = 0; cell < OB_CELLS; cell++) {
        if (editing && placing->selection.cells[cell])
            grid[cell] = selected;
        else
            grid[cell] = ob_fleet_covers(&placing->ours, cell) ? OB_LOOK_SHIP : OB_LOOK_WATER;
    }
}

/* One player's waters, with the other's shots. `intact` is the look of a ship's cell that has not been hit. */
static void paint_waters(Grid grid, const ObBattle *battle, ObPlayer owner, HalLook intact)
{
    const ObFleet *fleet = &battle->sides[owner].fleet;
    const ObChart *chart = &battle->sides[ob_other(owner)].chart;
    for (unsigned cell = 0; cell < OB_CELLS; cell++) {
        if (chart->marks[cell] == OB_OPEN)
            grid[cell] = ob_fleet_covers(fleet, cell) ? intact : OB_LOOK_WATER;
        else
            grid[cell] = chart->marks[cell] == OB_STRUCK ? OB_LOOK_HIT : OB_LOOK_MISS;
    }
}

static void paint_shot(Grid grid, const ObBattle *battle)
{
    unsigned cell = battle->calls[battle->shot];
    if (battle->phase == OB_LAUNCH) {
        grid[cell] = OB_LOOK_FIRING;
    } else if (battle->outcome == OB_SUNK && ob_rule(&battle->rules, OB_ONE_HIT_SINK)) {
        ObBerth berth = battle->sides[ob_other(battle->shooter)].fleet.berths[battle->sinking.ship];
        for (unsigned i = 0; i < ob_ship_length(&battle->rules, battle->sinking.ship); i++)
            grid[ob_berth_cell(berth, i)] = OB_LOOK_EXPLODING;
    } else if (battle->outcome != OB_MISS) {
        grid[cell] = OB_LOOK_EXPLODING;
    }
}

static void paint_battle(Grid grid, const ObConsole *console)
{
    const ObBattle *battle = &console->battle;
    paint_waters(grid, battle, ob_other(battle->shooter), battle->shooter == OB_US ? OB_LOOK_WATER : OB_LOOK_SHIP);
    unsigned first_waiting = 0;
    if (ob_battle_in_shot(battle)) {
        paint_shot(grid, battle);
        first_waiting = battle->shot + 1;
    }
    for (unsigned i = first_waiting; i < battle->call_count; i++)
        grid[battle->calls[i]] = OB_LOOK_CALLED;
    if (battle->aim != OB_NO_CELL)
        grid[battle->aim] = OB_LOOK_ARMED;
    if (console->refused != OB_NO_CELL)
        grid[console->refused] = OB_LOOK_REFUSED;
}

void ob_draw_lights(const ObConsole *console)
{
    Grid grid;
    if (console->screen == OB_SCREEN_REVEAL)
        paint_waters(grid, &console->battle, console->revealed, console->revealed == OB_US ? OB_LOOK_SHIP : OB_LOOK_UNFOUND);
    else if (console->screen == OB_SCREEN_BATTLE)
        paint_battle(grid, console);
    else
        paint_placing(grid, console);

    unsigned lit_size = console->screen >= OB_SCREEN_METHOD ? console->rules.board->size : 0;
    for (unsigned row = 0, cell = 0; row < OB_GRID; row++)
        for (unsigned column = 0; column < OB_GRID; column++, cell++)
            hal_light(cell, row < lit_size && column < lit_size ? grid[cell] : HAL_DARK);
}
