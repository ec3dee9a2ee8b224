/* Power-on, and the routing of inputs to the page that is open. */
#include "console.h"
#include "debounce.h"
#include "dice.h"
#include "firmware.h"
#include "panel.h"
#include "quadrature.h"
#include "sound.h"

enum { DIAL_BUTTON = CELLS };

Console console;
static Debounce contacts;
static Quadrature dial;

void console_open(const Page *page)
{
    console.page = page;
    console.timer = HAL_NEVER;
}

void console_after(uint32_t delay) { console.timer = delay < HAL_NEVER - hal_now() ? hal_now() + delay : HAL_NEVER; }

void console_tell(Message message)
{
    if (console.role != SOLO)
        link_send(message);
}

static void init(void)
{
    console = (Console){0};
    contacts = (Debounce){0};
    dial = quadrature_at_rest(hal_dial());
    dice_seed(hal_seed());
    link_reset();
    sound_set(SOUND_DEFAULT);
    title_open("");
}

static void hear(const Message *message)
{
    if (console.role == SOLO || title_hear(message) || !console.linked)
        return;
    if (message->type == MSG_SETUP)
        form_hear_setup(message);
    else if (message->type == MSG_VOLUME)
        sound_hear(message);
    else if (console.page->hear)
        console.page->hear(message);
}

static HalTime step(void)
{
    if (console.timer != HAL_NEVER && hal_now() >= console.timer) {
        console.timer = HAL_NEVER;
        console.page->timer();
    }
    for (Message message; link_receive(&message);)
        hear(&message);

    int detent = quadrature_decode(&dial, hal_dial());
    if (detent && console.page->turn)
        console.page->turn(detent);
    debounce_scan(&contacts, hal_keys(), hal_now());
    for (int key; (key = debounce_take_press(&contacts)) != DEBOUNCE_NO_KEY;) {
        if (key == DIAL_BUTTON && console.page->push)
            console.page->push();
        else if (key < DIAL_BUTTON && console.page->key)
            console.page->key((unsigned)key);
    }

    panel_begin();
    console.page->draw();
    panel_end();
    return console.timer;
}

const Firmware firmware = {
    .product = "oceanbattle", .key_count = 145, .light_count = 144, .has_screen = true, .has_dial = true,
    .clips = CLIPS, .clip_count = CLIP_COUNT, .init = init, .step = step,
};
