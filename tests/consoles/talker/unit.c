/* The power switch, the idle timers and the entry points. */
#include "chance.h"
#include "debounce.h"
#include "game.h"
#include "voice.h"

enum { KEY_POWER = 2 * PANEL_KEYS, MINUTE = 60000, REMINDERS = 3, SHUTOFF_MS = 10 * MINUTE, BEEPS = 3 };

static Debounce debounce;
static bool on;
static HalTime pressed_at;
static unsigned reminded;

static void stir(void)
{
    pressed_at = hal_now();
    reminded = 0;
}

static void switch_on(void)
{
    on = true;
    stir();
    game_start();
}

static void switch_off(void)
{
    on = false;
    voice_begin();
    for (int beep = 0; beep < BEEPS; beep++)
        voice_effect(FX_BEEP);
}

static void press(int key)
{
    if (key == KEY_POWER) {
        if (on)
            switch_off();
        else
            switch_on();
    } else if (on && key < KEY_POWER) {
        stir();
        game_key(key / PANEL_KEYS, key % PANEL_KEYS);
    }
}

/* A reminder waits for the speaker, whose own timer brings the next step. */
static HalTime watch_idle(void)
{
    HalTime idle = hal_now() - pressed_at;
    if (idle >= SHUTOFF_MS) {
        switch_off();
        return HAL_NEVER;
    }
    if (reminded < REMINDERS && idle >= (reminded + 1) * MINUTE && !voice_busy()) {
        reminded++;
        game_remind();
    }
    HalTime due = (reminded + 1) * MINUTE;
    return pressed_at + (reminded < REMINDERS && due > idle ? due : SHUTOFF_MS);
}

static void init(void)
{
    debounce = (Debounce){0};
    chance_init();
    switch_on();
}

static HalTime step(void)
{
    debounce_scan(&debounce, hal_keys(), hal_now());
    for (int key; (key = debounce_take_press(&debounce)) != DEBOUNCE_NO_KEY;)
        press(key);
    voice_step();
    HalTime idle_timer = on ? watch_idle() : HAL_NEVER;
    return hal_earlier(hal_earlier(idle_timer, voice_step()), HAL_NEVER);
}

const Firmware firmware = {
    .product = "advanced-mission",
    .key_count = KEY_POWER + 1,
    .clips = voice_clips,
    .clip_count = FX_COUNT,
    .init = init,
    .step = step,
};
