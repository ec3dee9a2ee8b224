/* The firmware's entry points. */
#include "am_console.h"

enum { KEY_POWER = AM_MAX_PLAYERS * AM_KEYPAD_KEYS };

AmConsole am;

static void init(void) { am = (AmConsole){.random = hal_seed()}; }

static void press(unsigned key)
{
    am_idle_restart();
    if (key == KEY_POWER)
        am_power_toggle();
    else if (am.game.state != AM_OFF && !am.voice.sounding)
        am_keypad_press(key / AM_KEYPAD_KEYS, key % AM_KEYPAD_KEYS);
}

/* Timers come before keys, so a press has the same effect whether or not a step has already run in its instant. */
static HalTime step(void)
{
    am_idle_run();
    am_voice_run();
    debounce_scan(&am.debounce, hal_keys(), hal_now());
    for (int key; (key = debounce_take_press(&am.debounce)) != DEBOUNCE_NO_KEY;) {
        press((unsigned)key);
        am_voice_run();
    }
    return hal_earlier(am_voice_wake(), am_idle_wake());
}

const Firmware firmware = {
    .product = "advanced-mission",
    .key_count = KEY_POWER + 1,
    .clips = AM_CLIPS,
    .clip_count = AM_EFFECTS,
    .init = init,
    .step = step,
};
