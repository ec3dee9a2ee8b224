/* On, off, and the idle timer. */
#include "am_console.h"

enum { BEEPS = 3, REMINDERS = 3, REMINDER_MS = 60000, SHUT_OFF_MS = 600000 };

static void switch_off(void)
{
    am.game = (AmGame){.state = AM_OFF};
    for (unsigned beep = 0; beep < BEEPS; beep++)
        AM_ANNOUNCE(AM_FX_BEEP);
}

void am_power_toggle(void)
{
    if (am.game.state == AM_OFF)
        am_enter(AM_PLAYERS);
    else
        switch_off();
}

void am_idle_restart(void) { am.idle = (AmIdle){.since = hal_now()}; }

HalTime am_idle_wake(void)
{
    if (am.game.state == AM_OFF)
        return HAL_NEVER;
    if (am.idle.reminders < REMINDERS)
        return am.idle.since + (am.idle.reminders + 1) * REMINDER_MS;
    return am.idle.since + SHUT_OFF_MS;
}

void am_idle_run(void)
{
    if (hal_now() < am_idle_wake())
        return;
    if (am.idle.reminders++ == REMINDERS)
        switch_off();
    else if (!am.voice.sounding)
        am_prompt();
}
