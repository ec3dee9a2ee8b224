/* Builds a person's order, key by key. */
#include "am_console.h"

static void begin_order(AmOrder order, AmState state)
{
    am.game.order = order;
    am_enter(state);
}

static void refuse_order(AmSound reason)
{
    am_voice_add(reason);
    am_enter(AM_ORDERS);
}

static void choose_weapon(uint8_t ship)
{
    AmOrderKind weapon = ship;
    if (!am_fleet_floats(am_own_fleet(), ship)) {
        refuse_order((AmSound){.id = AM_SAY_SHIP_LOST, .ship = ship});
    } else if (!am_fleet_has_ammunition(am_own_fleet(), ship)) {
        refuse_order((AmSound){.id = AM_SAY_NO_AMMUNITION});
    } else {
        am_battle_announce_armed(weapon);
        begin_order((AmOrder){.kind = weapon}, am_has_firing_pattern(weapon) ? AM_PATTERN : AM_TARGET);
    }
}

static void choose_flight(uint8_t plane)
{
    if (am_fleet_plane_is_lost(am_own_fleet(), plane)) {
        refuse_order((AmSound){.id = AM_SAY_PLANE_LOST, .choice = plane});
    } else {
        AM_ANNOUNCE(AM_SAY_PLANE_REPORTING, .choice = plane);
        begin_order((AmOrder){.kind = AM_FLIGHT, .plane = plane}, AM_TARGET);
    }
}

static void choose_sonar(void)
{
    if (am_fleet_floats(am_own_fleet(), AM_SUBMARINE)) {
        AM_ANNOUNCE(AM_SAY_SONAR_READY);
        begin_order((AmOrder){.kind = AM_SONAR}, AM_TARGET);
    } else {
        refuse_order((AmSound){.id = AM_SAY_SHIP_LOST, .ship = AM_SUBMARINE});
    }
}

static void choose_plane_scan(uint8_t plane)
{
    const AmPlane *chosen = &am_own_fleet()->planes[plane];
    if (am_fleet_plane_is_lost(am_own_fleet(), plane))
        refuse_order((AmSound){.id = AM_SAY_PLANE_LOST, .choice = plane});
    else if (chosen->status == AM_ON_DECK)
        refuse_order((AmSound){.id = AM_SAY_PLANE_ON_DECK, .choice = plane});
    else
        begin_order((AmOrder){.kind = AM_PLANE_SCAN, .plane = plane, .cell = chosen->cell}, AM_SURVEY);
}

static void advanced_key_in_orders(unsigned key)
{
    if (key < AM_ARMED_SHIPS)
        choose_weapon((uint8_t)key);
    else if (am_key_among(key, AM_KEY_RECON_1, AM_PLANES))
        choose_flight((uint8_t)(key - AM_KEY_RECON_1));
    else if (key == AM_KEY_GUN && !am_fleet_planes_shot_down(am_own_fleet()))
        begin_order((AmOrder){.kind = AM_GUN}, AM_TARGET);
    else if (key == AM_KEY_SCAN)
        am_enter_silently(AM_SCANNER);
}

static void submit_target(void)
{
    AmOrder *order = &am.game.order;
    AmCells cells;
    if (!am_entry_read(&order->cell, 1) || !am_order_cells(*order, &cells))
        am_entry_refuse();
    else if (am_is_weapon(order->kind) || order->kind == AM_GUN)
        am_enter(AM_CONFIRM);
    else
        am_battle_carry_out();
}

void am_key_in_orders(unsigned key)
{
    am_entry_add(key);
    if (key == AM_KEY_FIRE) {
        am.game.order = (AmOrder){.kind = AM_SHOT};
        submit_target();
    } else if (am.game.mission == AM_ADVANCED) {
        advanced_key_in_orders(key);
    }
}

void am_key_in_scanner(unsigned key)
{
    if (key == AM_SUBMARINE)
        choose_sonar();
    else if (am_key_among(key, AM_KEY_RECON_1, AM_PLANES))
        choose_plane_scan((uint8_t)(key - AM_KEY_RECON_1));
}

static bool choose_pattern(unsigned key)
{
    if (!am_key_among(key, AM_KEY_1, AM_PATTERNS))
        return false;
    am.game.order.pattern = (uint8_t)(key - AM_KEY_1);
    return true;
}

void am_key_in_pattern(unsigned key)
{
    if (!choose_pattern(key))
        return;
    AM_ANNOUNCE(AM_SAY_PATTERN_SELECTED, .choice = am.game.order.pattern);
    am_enter(AM_TARGET);
}

void am_key_in_target(unsigned key)
{
    am_entry_add(key);
    if (key == (am.game.order.kind == AM_SONAR ? AM_KEY_SCAN : AM_KEY_FIRE))
        submit_target();
}

void am_key_in_confirm(unsigned key)
{
    if (key == AM_KEY_FIRE)
        am_battle_carry_out();
}

void am_key_in_survey(unsigned key)
{
    if (choose_pattern(key))
        am_enter(AM_SWEEP);
}

void am_key_in_sweep(unsigned key)
{
    if (key == AM_KEY_SCAN)
        am_battle_carry_out();
}
