/* Setting out a fleet, and swapping fleets once they are ready. */
#include "game.h"

static void clear_selection(void)
{
    for (int cell = 0; cell < CELLS; cell++)
        g.picked[cell] = false;
}

void place_begin(void)
{
    g.fleet[ME] = g.fleet[THEM] = (Fleet){0};
    g.beats = g.their_beats = 0;
    g.their_fleet_in = g.solo;
    if (g.solo)
        fleet_shuffle(&g.fleet[THEM]);
    clear_selection();
    enter(METHOD);
}

static bool in_dock(int ship)
{
    for (int cell = 0; cell < CELLS; cell++)
        if (g.fleet[ME].at[cell] == ship + 1)
            return false;
    return in_play(ship);
}

void place_pick(int direction)
{
    int from = g.ship;
    g.ship = NONE;
    for (int i = 1; i <= SHIPS && g.ship == NONE; i++) {
        int ship = (from + direction * i + 2 * SHIPS) % SHIPS;
        if (in_dock(ship))
            g.ship = ship;
    }
}

/* Why the selection is not yet a ship, or NULL if it is one. */
const char *place_fault(void)
{
    int count = 0, first = 0, last = 0;
    bool row = true, column = true, touching = false;
    for (int cell = 0; cell < CELLS; cell++) {
        if (!g.picked[cell])
            continue;
        if (!count++)
            first = cell;
        last = cell;
        row &= cell / SIDE == first / SIDE;
        column &= cell % SIDE == first % SIDE;
        touching |= crowded(&g.fleet[ME], cell);
    }
    if (!count)
        return "PRESS THE CELLS IT SHOULD FILL";
    if (!row && !column)
        return "SHIPS MUST BE IN A STRAIGHT LINE";
    if ((last - first) / (row ? 1 : SIDE) + 1 != count)
        return "SHIPS CANNOT HAVE GAPS";
    if (touching)
        return "SHIPS MUST NOT TOUCH";
    if (count != SHIP_LENGTH[g.ship])
        return count < SHIP_LENGTH[g.ship] ? "MORE CELLS NEEDED" : "TOO MANY CELLS";
    return NULL;
}

void place_cell(int cell)
{
    uint8_t *at = g.fleet[ME].at;
    if (at[cell]) {
        g.ship = at[cell] - 1;
        for (int i = 0; i < CELLS; i++)
            if (at[i] == g.ship + 1)
                at[i] = 0;
        clear_selection();
        enter(MANUAL);
    } else if (g.ship != NONE) {
        g.picked[cell] = !g.picked[cell];
    } else {
        return;
    }
    play("tick", 0);
}

static void ready(void)
{
    uint8_t data[CELLS / 2];
    for (int i = 0; i < CELLS / 2; i++)
        data[i] = (uint8_t)(g.fleet[ME].at[2 * i] | g.fleet[ME].at[2 * i + 1] << 4);
    if (!g.solo)
        link_send(MSG_FLEET, data, CELLS / 2);
    enter(STAND_BY);
    if (g.their_fleet_in)
        battle_begin();
}

void place_press(void)
{
    if (g.phase == METHOD) {
        g.ship = NONE;
        if (g.cursor == 0)
            fleet_shuffle(&g.fleet[ME]);
        else
            place_pick(1);
        enter(g.cursor == 0 ? AUTO : MANUAL);
    } else if (g.phase == AUTO) {
        if (g.cursor == 0)
            enter(MANUAL);
        else
            fleet_shuffle(&g.fleet[ME]);
    } else if (g.ship == NONE) {
        ready();
    } else if (place_fault()) {
        play("refuse", 0);
    } else {
        for (int cell = 0; cell < CELLS; cell++)
            if (g.picked[cell])
                g.fleet[ME].at[cell] = (uint8_t)(g.ship + 1);
        clear_selection();
        place_pick(1);
    }
}

void place_receive(const uint8_t *data)
{
    if (g.phase < METHOD || g.phase > STAND_BY)
        return;
    for (int cell = 0; cell < CELLS; cell++) {
        int ship = data[cell / 2] >> cell % 2 * 4 & 15;
        g.fleet[THEM].at[cell] = (uint8_t)(ship <= SHIPS ? ship : 0);
    }
    g.their_fleet_in = true;
    if (g.phase == STAND_BY)
        battle_begin();
}
