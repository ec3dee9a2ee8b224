/* From the first question to battle stations. */
#include "am_console.h"

enum { KEY_CUSTOM = AM_KEY_1, KEY_AUTOMATIC };

/* Confirms the choice, if the key is one of the first `count` numbers. */
static bool choose(unsigned key, unsigned count, AmSoundId confirmation)
{
    if (!am_key_among(key, AM_KEY_1, count))
        return false;
    AM_ANNOUNCE(confirmation, .choice = (uint8_t)(key - AM_KEY_1));
    return true;
}

void am_key_in_players(unsigned key)
{
    if (!choose(key, AM_MAX_PLAYERS, AM_SAY_PLAYERS_SELECTED))
        return;
    am.game.solo = key == AM_KEY_1;
    am_enter(am.game.solo ? AM_SKILL : AM_MISSION);
}

void am_key_in_skill(unsigned key)
{
    if (!choose(key, AM_SKILLS, AM_SAY_SKILL_SELECTED))
        return;
    am.game.skill = key - AM_KEY_1;
    am_enter(AM_MISSION);
}

void am_key_in_mission(unsigned key)
{
    if (!choose(key, AM_MISSIONS, AM_SAY_MISSION_SELECTED))
        return;
    am.game.mission = key - AM_KEY_1;
    am_enter(AM_FLEET);
}

/* The computer never uses its planes, so it places none. */
static void place_computer_fleet(void)
{
    for (AmShip ship = AM_CARRIER; ship < AM_SHIPS; ship++)
        am_fleet_place_at_random(am_enemy_fleet(), ship, &am.random);
}

static void fleet_done(void)
{
    if (am.game.solo) {
        place_computer_fleet();
        am_battle_begin();
    } else if (am.game.player == AM_PLAYER_1) {
        am.game.player = AM_PLAYER_2;
        am_enter(AM_FLEET);
    } else {
        am_battle_begin();
    }
}

static void place_fleet_aloud(void)
{
    for (uint8_t ship = AM_CARRIER; ship < AM_SHIPS; ship++) {
        AmCells berth = am_fleet_place_at_random(am_own_fleet(), ship, &am.random);
        AM_ANNOUNCE(AM_SAY_SHIP_PLACED, .ship = ship, .cell = berth.at[0], .last_cell = berth.at[berth.count - 1]);
    }
    if (am.game.mission != AM_ADVANCED)
        return;
    for (uint8_t plane = 0; plane < AM_PLANES; plane++) {
        AmCell cell = am_fleet_place_plane_at_random(am_own_fleet(), plane, &am.random);
        AM_ANNOUNCE(AM_SAY_PLANE_PLACED, .choice = plane, .cell = cell);
    }
}

static void begin_placing(AmState state)
{
    am.game.placing = 0;
    am_enter(state);
}

void am_key_in_fleet(unsigned key)
{
    if (key == KEY_CUSTOM) {
        AM_ANNOUNCE(AM_SAY_CUSTOM_SELECTED);
        begin_placing(AM_SHIP);
    } else if (key == KEY_AUTOMATIC) {
        AM_ANNOUNCE(AM_SAY_AUTO_SELECTED);
        place_fleet_aloud();
        fleet_done();
    }
}

void am_key_in_ship(unsigned key)
{
    AmCell ends[2];
    if (key != AM_KEY_FIRE)
        am_entry_add(key);
    else if (!am_entry_read(ends, 2) || !am_fleet_place_between(am_own_fleet(), am.game.placing, ends[0], ends[1]))
        am_entry_refuse();
    else if (++am.game.placing < AM_SHIPS)
        am_enter(AM_SHIP);
    else if (am.game.mission == AM_ADVANCED)
        begin_placing(AM_PLANE);
    else
        fleet_done();
}

void am_key_in_plane(unsigned key)
{
    AmCell cell;
    if (key != AM_KEY_FIRE)
        am_entry_add(key);
    else if (!am_entry_read(&cell, 1) || !am_fleet_place_plane(am_own_fleet(), am.game.placing, cell))
        am_entry_refuse();
    else if (++am.game.placing < AM_PLANES)
        am_enter(AM_PLANE);
    else
        fleet_done();
}
