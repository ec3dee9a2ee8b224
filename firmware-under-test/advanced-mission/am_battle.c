/* Turns, the computer's among them, and the end of the game. */
#include "am_console.h"

static void begin_turn(uint8_t player)
{
    am.game.player = player;
    am.game.orders_left = am.game.mission == AM_SALVO ? am_fleet_ships_afloat(am_own_fleet()) : 1;
}

void am_battle_begin(void)
{
    AM_ANNOUNCE(AM_SAY_BATTLE_STATIONS);
    begin_turn(AM_PLAYER_1);
    am_enter(AM_ORDERS);
}

void am_battle_announce_armed(AmOrderKind weapon)
{
    static const uint8_t ARMED[AM_ARMED_SHIPS] = {
        [AM_EXOCET] = AM_SAY_EXOCET_ARMED,
        [AM_TOMAHAWK] = AM_SAY_TOMAHAWK_ARMED,
        [AM_APACHE] = AM_SAY_APACHE_ARMED,
        [AM_TORPEDO] = AM_SAY_TORPEDO_ARMED,
    };
    AM_ANNOUNCE(ARMED[weapon]);
}

static AmOrder computer_order(void)
{
    AmOrder order = am_computer_order(am_own_side(), am.game.skill, am.game.mission == AM_ADVANCED, &am.random);
    if (order.kind == AM_SHOT)
        return order;
    if (order.kind == AM_SONAR)
        AM_ANNOUNCE(AM_SAY_SONAR_READY);
    else
        am_battle_announce_armed(order.kind);
    if (am_has_firing_pattern(order.kind))
        AM_ANNOUNCE(AM_SAY_PATTERN_SELECTED, .choice = order.pattern);
    AM_ANNOUNCE(AM_SAY_COMPUTER_TARGET, .cell = order.cell);
    return order;
}

static void carry_out(AmOrder order)
{
    bool hit = am_result_of(order);
    if (am_fleet_ships_afloat(am_enemy_fleet()) == 0) {
        AM_ANNOUNCE(am_computer_has_turn() ? AM_SAY_DEFEAT : AM_SAY_VICTORY);
        am_enter(AM_OVER);
        return;
    }
    bool bonus = am.game.mission == AM_BONUS && hit;
    if (!bonus && --am.game.orders_left == 0)
        begin_turn(!am.game.player);
    am_enter(AM_ORDERS);
}

void am_battle_carry_out(void)
{
    carry_out(am.game.order);
    while (am.game.state == AM_ORDERS && am_computer_has_turn())
        carry_out(computer_order());
}
