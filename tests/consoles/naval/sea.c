#include "sea.h"

#include "dice.h"

Settings settings;

const ShipClass SHIP_CLASS[SHIPS] = {
    {"Mega Carrier", 6, 0x8}, {"AntiSub Cruiser", 5, 0xC}, {"Battleship", 4, 0xE},  {"Frigate", 4, 0x8},
    {"Submarine", 3, 0xF},    {"Destroyer", 3, 0xE},       {"Patrol Boat", 2, 0xF}, {"Torpedo Boat", 2, 0x9},
};

void settings_reset(void) { settings = (Settings){.board = 2, .rule = {[CAN_TOUCH] = true, [ANNOUNCE] = true}}; }

int board_side(void) { return 6 + 2 * settings.board; }

unsigned board_step(unsigned cell, int across, int down)
{
    int x = (int)(cell % PITCH) + across, y = (int)(cell / PITCH) + down;
    return x < 0 || y < 0 || x >= board_side() || y >= board_side() ? NONE : (unsigned)(y * PITCH + x);
}

bool board_has(unsigned cell) { return board_step(cell, 0, 0) != NONE; }

bool ship_in_play(unsigned ship) { return SHIP_CLASS[ship].boards >> settings.board & 1; }

unsigned fleet_size(void)
{
    unsigned count = 0;
    for (unsigned ship = 0; ship < SHIPS; ship++)
        count += ship_in_play(ship);
    return count;
}

unsigned fleet_cells(void)
{
    unsigned count = 0;
    for (unsigned ship = 0; ship < SHIPS; ship++)
        count += ship_in_play(ship) * SHIP_CLASS[ship].length;
    return count;
}

void sea_clear(Sea *sea)
{
    *sea = (Sea){0};
    for (unsigned cell = 0; cell < CELLS; cell++)
        sea->ship[cell] = NONE;
}

unsigned sea_bow(const Sea *sea, unsigned ship)
{
    for (unsigned cell = 0; cell < CELLS; cell++)
        if (sea->ship[cell] == ship)
            return cell;
    return NONE;
}

unsigned sea_placed(const Sea *sea)
{
    unsigned count = 0;
    for (unsigned ship = 0; ship < SHIPS; ship++)
        count += sea_bow(sea, ship) != NONE;
    return count;
}

unsigned sea_afloat(const Sea *sea)
{
    unsigned count = 0;
    for (unsigned ship = 0; ship < SHIPS; ship++)
        count += ship_in_play(ship) && !sea->sunk[ship];
    return count;
}

unsigned sea_count(const Sea *sea, Mark mark)
{
    unsigned count = 0;
    for (unsigned cell = 0; cell < CELLS; cell++)
        count += board_has(cell) && sea->mark[cell] == mark;
    return count;
}

bool sea_cell_free(const Sea *sea, unsigned cell)
{
    int reach = settings.rule[CAN_TOUCH] ? 0 : 1;
    for (int down = -reach; down <= reach; down++)
        for (int across = -reach; across <= reach; across++) {
            unsigned near = board_step(cell, across, down);
            if (near != NONE && sea->ship[near] != NONE)
                return false;
        }
    return board_has(cell);
}

bool sea_put(Sea *sea, unsigned ship, unsigned bow, bool upright)
{
    int length = SHIP_CLASS[ship].length;
    for (int i = 0; i < length; i++)
        if (!sea_cell_free(sea, board_step(bow, i * !upright, i * upright)))
            return false;
    for (int i = 0; i < length; i++)
        sea->ship[board_step(bow, i * !upright, i * upright)] = (uint8_t)ship;
    return true;
}

void sea_lift(Sea *sea, unsigned ship)
{
    for (unsigned cell = 0; cell < CELLS; cell++)
        if (sea->ship[cell] == ship)
            sea->ship[cell] = NONE;
}

/* The first ships can leave no room for the last, so a layout that sticks is begun again. */
void sea_shuffle(Sea *sea)
{
    enum { ATTEMPTS = 200 };
    do {
        sea_clear(sea);
        for (unsigned ship = 0; ship < SHIPS; ship++)
            for (unsigned attempt = 0; ship_in_play(ship) && attempt < ATTEMPTS; attempt++) {
                unsigned roll = dice_roll(2 * CELLS);
                if (sea_put(sea, ship, roll / 2, roll % 2))
                    break;
            }
    } while (sea_placed(sea) < fleet_size());
}

static bool has_sound_cell(const Sea *sea, unsigned ship)
{
    for (unsigned cell = 0; cell < CELLS; cell++)
        if (sea->ship[cell] == ship && sea->mark[cell] == UNTRIED)
            return true;
    return false;
}

Mark sea_strike(Sea *sea, unsigned cell)
{
    unsigned ship = sea->ship[cell];
    if (sea->mark[cell] == UNTRIED)
        sea->mark[cell] = ship == NONE ? MISS : HIT;
    if (ship == NONE)
        return MISS;
    if (sea->sunk[ship] || (!settings.rule[ONE_HIT] && has_sound_cell(sea, ship)))
        return HIT;
    sea->sunk[ship] = true;
    if (!settings.rule[ANNOUNCE])
        return HIT;
    for (unsigned part = 0; part < CELLS; part++)
        if (sea->ship[part] == ship)
            sea->mark[part] = WRECK;
    return WRECK;
}
