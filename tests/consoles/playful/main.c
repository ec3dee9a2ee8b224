/* Power-on, inputs and the turn of the wheel. */
#include "debounce.h"
#include "firmware.h"
#include "link.h"
#include "quadrature.h"
#include "toy.h"

enum { DIAL_KEY = CELLS };

static Debounce keys;
static Quadrature dial;
static const Scene *scene;
static bool moved_on;
static HalTime wake;

void go(const Scene *next)
{
    scene = next;
    popup = NULL;
    moved_on = true;
}

bool due(HalTime time)
{
    if (hal_now() >= time)
        return true;
    wake = hal_earlier(wake, time);
    return false;
}

/* A new scene may have something due at once. */
static void settle(void)
{
    do {
        moved_on = false;
        if (scene->tick)
            scene->tick();
    } while (moved_on);
}

static const Scene *dial_owner(void) { return popup ? popup : scene; }

static void read_inputs(void)
{
    int detents = quadrature_decode(&dial, hal_dial());
    if (detents && dial_owner()->turn)
        dial_owner()->turn(detents);
    debounce_scan(&keys, hal_keys(), hal_now());
    for (int key; (key = debounce_take_press(&keys)) != DEBOUNCE_NO_KEY;) {
        if (key == DIAL_KEY && dial_owner()->push) {
            dial_owner()->push();
        } else if (key < CELLS && scene->key) {
            popup = NULL;
            scene->key(cell_of_key(key));
        }
    }
}

static void init(void)
{
    keys = (Debounce){0};
    dial = quadrature_at_rest(hal_dial());
    dice_stir(0);
    sound_reset();
    link_reset();
    title_begin("");
}

static HalTime step(void)
{
    wake = HAL_NEVER;
    while (link_receive()) {
        friend_heard();
        settle();
    }
    settle();
    read_inputs();
    settle();
    link_send();

    panel_clear();
    scene->draw();
    if (popup)
        popup->draw();
    else if (me.round && friend_lost())
        say(7, "Uh-oh! Is the cable plugged in?");
    panel_flush();
    return wake;
}

static const FirmwareClip CLIPS[] = {
    {"hello", 1500}, {"tick", 40},     {"oops", 320}, {"bubbles", 1400}, {"anchors", 1800}, {"ding", 250},
    {"launch", 1600}, {"splash", 900}, {"boom", 1300}, {"glug", 2400},   {"hooray", 3200},  {"aww", 2200},
};

const Firmware firmware = {
    .product = "oceanbattle",
    .key_count = 145,
    .light_count = 144,
    .has_screen = true,
    .has_dial = true,
    .clips = CLIPS,
    .clip_count = sizeof CLIPS / sizeof *CLIPS,
    .init = init,
    .step = step,
};
