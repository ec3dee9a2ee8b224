/* Power-on, inputs, timers and sound. */
#include "debounce.h"
#include "firmware.h"
#include "game.h"
#include "quadrature.h"

enum { LOGO_FRAMES = 12, LOGO_FRAME_MS = 120, VOLUME_STEP = 25 };
static const FirmwareClip CLIPS[] = {
    {"logo", 1400}, {"tick", 40}, {"aim", 120}, {"refuse", 250}, {"launch", 1600}, {"splash", 900},
    {"explosion", 1400}, {"sinking", 2400}, {"victory", 3200}, {"defeat", 2800},
};
Game g;
static Debounce keys;
static Quadrature dial;

int roll(int limit)
{
    uint32_t x = g.random += 0x9E3779B9u;
    x = (x ^ x >> 16) * 0x85EBCA6Bu;
    x = (x ^ x >> 13) * 0xC2B2AE35u;
    return (int)((x ^ x >> 16) % (uint32_t)limit);
}

void enter(Phase phase)
{
    g.phase = phase;
    g.cursor = 0;
    g.timer = g.notice_until = HAL_NEVER;
    g.notice = NULL;
    g.aim = g.flash = NONE;
}

void notify(const char *text, uint32_t length)
{
    g.notice = text;
    g.notice_until = hal_now() + length;
}

/* Returns how long the animation that goes with the clip should run. */
uint32_t play(const char *clip, uint32_t muted_length)
{
    if (!g.volume)
        return muted_length;
    hal_sound_play(clip, (unsigned)g.volume * VOLUME_STEP);
    return hal_clip_length(clip);
}

static void init(void)
{
    g = (Game){.random = hal_seed(), .volume = 6, .board = 2, .rules = CLASSIC};
    keys = (Debounce){0};
    dial = quadrature_at_rest(hal_dial());
    link_reset();
    link_send(MSG_FREE, NULL, 0);
    enter(LOGO);
    play("logo", 0);
    g.timer = hal_now() + LOGO_FRAME_MS;
}

static void on_timer(void)
{
    g.timer = HAL_NEVER;
    if (g.phase != LOGO)
        battle_timer();
    else if (++g.frame < LOGO_FRAMES)
        g.timer = hal_now() + LOGO_FRAME_MS;
    else
        enter(TITLE);
}

static void on_key(int key)
{
    if (g.phase == TURN)
        battle_key(key);
    else if (key == DIAL_KEY)
        menu_press();
    else if ((g.phase == AUTO || g.phase == MANUAL) && on_board(key))
        place_cell(key);
}

static HalTime step(void)
{
    HalTime now = hal_now();
    if (now >= g.notice_until) {
        g.notice = NULL;
        g.flash = NONE;
        g.notice_until = HAL_NEVER;
    }
    if (now >= g.timer)
        on_timer();
    link_poll();
    int detent = quadrature_decode(&dial, hal_dial());
    if (detent)
        menu_turn(detent);
    debounce_scan(&keys, hal_keys(), now);
    for (int key; (key = debounce_take_press(&keys)) != DEBOUNCE_NO_KEY;)
        on_key(key);
    draw_lights();
    draw_screen();
    return hal_earlier(g.timer, g.notice_until);
}

const Firmware firmware = {
    .product = "oceanbattle", .key_count = 145, .light_count = 144, .has_screen = true, .has_dial = true,
    .clips = CLIPS, .clip_count = sizeof CLIPS / sizeof *CLIPS, .init = init, .step = step,
};
