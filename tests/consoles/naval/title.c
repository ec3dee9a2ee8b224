/* The title screen, and the settling of who hosts. */
#include "console.h"
#include "dice.h"
#include "panel.h"

/* A claim that stood before the other console came to its title outranks a fresh one. */
#define SENIOR 0x80000000u

static bool solo_chosen;
static const char *remark;
static uint32_t rank;

static void claim(void)
{
    console.linked = false;
    link_send((Message){MSG_CLAIM, {rank >> 24, rank >> 16 & 255, rank >> 8 & 255, rank & 255}});
}

static void push(void)
{
    console.role = solo_chosen ? SOLO : HOST;
    if (console.role == HOST) {
        rank = dice_roll(SENIOR);
        claim();
    }
    form_open();
}

static void turn(int detent) { solo_chosen = detent > 0; }

static void draw(void)
{
    panel_text(0, 0, "OceanBattle");
    panel_item(2, !solo_chosen, "Two players");
    panel_item(3, solo_chosen, "Solo");
    panel_text(5, 0, "%s", remark);
    panel_text(7, 0, solo_chosen ? "Press the dial to begin" : "Press the dial to host");
}

static void draw_guest(void)
{
    panel_text(0, 0, "Guest console");
    panel_text(2, 0, "Waiting for the host's settings");
}

static const Page TITLE = {.push = push, .turn = turn, .draw = draw};
static const Page GUEST_WAIT = {.draw = draw_guest};

void title_open(const char *notice)
{
    console.role = UNSETTLED;
    console.linked = console.engaged = solo_chosen = false;
    remark = notice;
    settings_reset();
    hal_sound_stop();
    link_send((Message){.type = MSG_IDLE});
    console_open(&TITLE);
}

static void hear_claim(const uint8_t *data)
{
    uint32_t rival = (uint32_t)data[0] << 24 | (uint32_t)data[1] << 16 | (uint32_t)data[2] << 8 | data[3];
    if (console.role == HOST && rival < rank)
        return;
    if (console.role == HOST && rival == rank) {
        title_open("Dead heat. One of you press.");
        return;
    }
    console.role = GUEST;
    if (!console.linked)
        dice_stir(0x5A17C3E9); /* consoles with one seed must not draw one layout */
    console.linked = true;
    link_send((Message){.type = MSG_JOIN});
    console_open(&GUEST_WAIT);
}

bool title_hear(const Message *message)
{
    if (message->type == MSG_CLAIM) {
        if (!console.engaged)
            hear_claim(message->data);
    } else if (message->type == MSG_IDLE) {
        if (console.role == GUEST || console.engaged) {
            title_open("Session closed");
        } else if (console.role == HOST) {
            rank |= SENIOR;
            claim();
        }
    } else if (message->type == MSG_JOIN) {
        console.linked |= console.role == HOST;
    } else {
        return false;
    }
    return true;
}
