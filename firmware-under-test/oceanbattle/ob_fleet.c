#include "ob_fleet.h"

enum { TRIES_PER_SHIP = 64 };

bool ob_fleet_has_room(const ObFleet *fleet, const ObRules *rules, unsigned ship, ObBerth berth)
{
    for (int i = 0; i < (int)ob_ship_length(rules, ship); i++) {
        unsigned cell = ob_cell_from(rules, berth.bow, berth.vertical ? i : 0, berth.vertical ? 0 : i);
        if (cell == OB_NO_CELL || ob_fleet_covers(fleet, cell))
            return false;
    }
    return true;
}

static bool is_next_to_a_ship(const ObFleet *fleet, const ObRules *rules, unsigned cell)
{
    for (int down = -1; down <= 1; down++) {
        for (int across = -1; across <= 1; across++) {
            unsigned neighbour = ob_cell_from(rules, cell, down, across);
            if (neighbour != OB_NO_CELL && ob_fleet_covers(fleet, neighbour))
                return true;
        }
    }
    return false;
}

static bool is_too_close(const ObFleet *fleet, const ObRules *rules, unsigned ship, ObBerth berth)
{
    if (ob_rule(rules, OB_SHIPS_CAN_TOUCH))
        return false;
    for (unsigned i = 0; i < ob_ship_length(rules, ship); i++)
        if (is_next_to_a_ship(fleet, rules, ob_berth_cell(berth, i)))
            return true;
    return false;
}

void ob_fleet_place(ObFleet *fleet, const ObRules *rules, unsigned ship, ObBerth berth)
{
    for (unsigned i = 0; i < ob_ship_length(rules, ship); i++)
        fleet->occupant[ob_berth_cell(berth, i)] = (uint8_t)(ship + 1);
    fleet->berths[ship] = berth;
    fleet->placed[ship] = true;
}

void ob_fleet_lift(ObFleet *fleet, const ObRules *rules, unsigned ship)
{
    for (unsigned i = 0; i < ob_ship_length(rules, ship); i++)
        fleet->occupant[ob_berth_cell(fleet->berths[ship], i)] = 0;
    fleet->placed[ship] = false;
}

static bool place_at_random(ObFleet *fleet, const ObRules *rules, unsigned ship, ObRandom *random)
{
    for (unsigned tries = 0; tries < TRIES_PER_SHIP; tries++) {
        unsigned row = ob_random_below(random, rules->board->size);
        unsigned column = ob_random_below(random, rules->board->size);
        ObBerth berth = {(uint8_t)(row * OB_GRID + column), ob_random_below(random, 2)};
        if (ob_fleet_has_room(fleet, rules, ship, berth) && !is_too_close(fleet, rules, ship, berth)) {
            ob_fleet_place(fleet, rules, ship, berth);
            return true;
        }
    }
    return false;
}

static bool lay_out_at_random(ObFleet *fleet, const ObRules *rules, ObRandom *random)
{
    *fleet = (ObFleet){0};
    for (unsigned ship = 0; ship < rules->board->ship_count; ship++)
        if (!place_at_random(fleet, rules, ship, random))
            return false;
    return true;
}

static bool cover_the_same_cells(const ObFleet *a, const ObFleet *b)
{
    for (unsigned cell = 0; cell < OB_CELLS; cell++)
        if (ob_fleet_covers(a, cell) != ob_fleet_covers(b, cell))
            return false;
    return true;
}

void ob_fleet_shuffle(ObFleet *fleet, const ObRules *rules, ObRandom *random)
{
    ObFleet fresh;
    while (!lay_out_at_random(&fresh, rules, random) || cover_the_same_cells(&fresh, fleet))
        continue;
    *fleet = fresh;
}

ObVerdict ob_fleet_judge(const ObFleet *fleet, const ObRules *rules, unsigned ship, const ObSelection *selection,
                         ObBerth *berth)
{
    unsigned count = 0, first = 0, last = 0;
    bool one_row = true, one_column = true;
    for (unsigned cell = 0; cell < OB_CELLS; cell++) {
        if (!selection->cells[cell])
            continue;
        if (!count++)
            first = cell;
        last = cell;
        one_row &= ob_row(cell) == ob_row(first);
        one_column &= ob_column(cell) == ob_column(first);
    }
    *berth = (ObBerth){(uint8_t)first, !one_row};
    if (!count)
        return OB_EMPTY;
    if (!one_row && !one_column)
        return OB_BENT;
    if (ob_berth_cell(*berth, count - 1) != last)
        return OB_GAP;
    if (count > ob_ship_length(rules, ship))
        return OB_LONG;
    if (count < ob_ship_length(rules, ship))
        return OB_SHORT;
    return is_too_close(fleet, rules, ship, *berth) ? OB_TOUCHING : OB_LEGAL;
}
