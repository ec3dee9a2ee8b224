/* The keys that work in every state, and the way to each state's own. */
#include "am_console.h"

static void (*const KEY_IN[AM_STATES])(unsigned key) = {
    [AM_PLAYERS] = am_key_in_players,
    [AM_SKILL] = am_key_in_skill,
    [AM_MISSION] = am_key_in_mission,
    [AM_FLEET] = am_key_in_fleet,
    [AM_SHIP] = am_key_in_ship,
    [AM_PLANE] = am_key_in_plane,
    [AM_ORDERS] = am_key_in_orders,
    [AM_SCANNER] = am_key_in_scanner,
    [AM_PATTERN] = am_key_in_pattern,
    [AM_TARGET] = am_key_in_target,
    [AM_CONFIRM] = am_key_in_confirm,
    [AM_SURVEY] = am_key_in_survey,
    [AM_SWEEP] = am_key_in_sweep,
};

static AmState state_after_cancel(void)
{
    switch (am.game.state) {
    case AM_CONFIRM: return AM_TARGET;
    case AM_TARGET: return am.game.entry.length ? AM_TARGET : AM_ORDERS;
    case AM_SCANNER:
    case AM_PATTERN:
    case AM_SURVEY:
    case AM_SWEEP: return AM_ORDERS;
    default: return am.game.state;
    }
}

void am_keypad_press(unsigned keypad, unsigned key)
{
    if (key == AM_KEY_REPEAT) {
        am_voice_repeat();
        return;
    }
    if (keypad != am.game.player || am.game.state == AM_OVER)
        return;
    if (key == AM_KEY_CANCEL)
        am_enter(state_after_cancel());
    else
        KEY_IN[am.game.state](key);
}
