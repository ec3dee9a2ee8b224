/* What each order does to the enemy, what is said of it, and what the player can chart from that. */
#include "am_console.h"

static AmChart *chart(void) { return &am_own_side()->chart; }
static bool is_live(AmCell cell) { return am_enemy_fleet()->live[cell]; }

static bool any_live(const AmCells *cells)
{
    for (unsigned i = 0; i < cells->count; i++)
        if (is_live(cells->at[i]))
            return true;
    return false;
}

static void strike(AmCell cell, AmSoundId line)
{
    AmShip ship = am_fleet_hit(am_enemy_fleet(), cell);
    AM_ANNOUNCE(line, .cell = cell);
    am_chart_note_hit(chart(), cell);
    if (am_fleet_floats(am_enemy_fleet(), ship))
        return;
    AM_ANNOUNCE(AM_SAY_SUNK, .ship = (uint8_t)ship);
    am_chart_note_sinking(chart(), cell, ship);
}

/* Tells whether it hit anything. */
static bool launch(const AmCells *cells)
{
    bool hit = any_live(cells);
    AM_ANNOUNCE(AM_FX_LAUNCH);
    if (hit)
        AM_ANNOUNCE(AM_FX_EXPLOSION);
    for (unsigned i = 0; i < cells->count; i++) {
        if (is_live(cells->at[i]))
            strike(cells->at[i], AM_SAY_HIT);
        else
            am_chart_note_clear(chart(), cells->at[i]);
    }
    return hit;
}

static void run_torpedo(const AmCells *path)
{
    AM_ANNOUNCE(AM_FX_TORPEDO);
    for (unsigned i = 0; i < path->count; i++) {
        if (is_live(path->at[i])) {
            AM_ANNOUNCE(AM_FX_EXPLOSION);
            strike(path->at[i], AM_SAY_TORPEDO_HIT);
            return;
        }
        am_chart_note_clear(chart(), path->at[i]);
    }
    AM_ANNOUNCE(AM_FX_FADE);
}

static void ping(const AmCells *area)
{
    AM_ANNOUNCE(AM_FX_PING);
    if (any_live(area)) {
        AM_ANNOUNCE(AM_SAY_SONAR_CONTACT);
        chart()->contact = *area;
        return;
    }
    AM_ANNOUNCE(AM_SAY_SONAR_CLEAR);
    for (unsigned i = 0; i < area->count; i++)
        am_chart_note_clear(chart(), area->at[i]);
}

static void fly(unsigned plane, AmCell cell)
{
    AM_ANNOUNCE(AM_FX_JET);
    am_own_fleet()->planes[plane] = (AmPlane){AM_FLYING, cell};
}

static void look_down(const AmCells *around)
{
    AM_ANNOUNCE(any_live(around) ? AM_SAY_SIGHTED : AM_SAY_NOTHING_SIGHTED);
    for (unsigned i = 0; i < around->count; i++)
        if (is_live(around->at[i]))
            AM_ANNOUNCE(AM_SAY_SIGHTED_CELL, .cell = around->at[i]);
}

static void fire_gun(AmCell cell)
{
    AM_ANNOUNCE(AM_FX_FLAK);
    if (am_fleet_take_flak(am_enemy_fleet(), cell)) {
        AM_ANNOUNCE(AM_FX_EXPLOSION);
        AM_ANNOUNCE(AM_SAY_BIRD_DOWN);
    } else {
        AM_ANNOUNCE(AM_SAY_GUN_MISSED);
    }
}

bool am_result_of(AmOrder order)
{
    AmCells cells;
    am_order_cells(order, &cells);
    if (am_is_weapon(order.kind))
        am_own_fleet()->rounds_spent[order.kind]++;
    switch (order.kind) {
    case AM_SHOT:
        if (launch(&cells))
            return true;
        AM_ANNOUNCE(AM_SAY_MISS, .cell = order.cell);
        break;
    case AM_TORPEDO: run_torpedo(&cells); break;
    case AM_SONAR: ping(&cells); break;
    case AM_FLIGHT: fly(order.plane, order.cell); break;
    case AM_PLANE_SCAN: look_down(&cells); break;
    case AM_GUN: fire_gun(order.cell); break;
    default: launch(&cells);
    }
    return false;
}
