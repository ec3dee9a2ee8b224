/* After the battle. One grid must show two fleets, so they take turns. */
#include "console.h"
#include "panel.h"
#include "sound.h"

enum { VIEW_MS = 3000 };

static bool victory, showing_mine, leaving;
static unsigned last_sunk;

static void flip(void)
{
    showing_mine = !showing_mine;
    console_after(VIEW_MS);
}

static void key(unsigned cell)
{
    (void)cell;
    flip();
}

static void turn(int detent) { leaving = detent > 0; }

static void push(void)
{
    if (console.role == GUEST)
        return;
    if (leaving)
        title_open("");
    else
        form_start_game();
}

static void draw(void)
{
    panel_sea(showing_mine ? &console.mine : &console.theirs, showing_mine ? WHITE : VIOLET);
    panel_text(0, 0, showing_mine ? "YOUR FLEET" : "YOUR SHOTS, their fleet revealed");
    panel_text(1, 0, victory ? "Game over: you win" : "Game over: you lose");
    if (last_sunk != NONE)
        panel_text(2, 0, victory ? "YOU SANK THEIR %S" : "They sank your %s", SHIP_CLASS[last_sunk].name);
    panel_text(3, 0, "Afloat  own %u       opp %u", sea_afloat(&console.mine), sea_afloat(&console.theirs));
    panel_text(4, 0, "Any cell key swaps the view");
    if (console.role == GUEST) {
        panel_text(6, 0, "Waiting for the host");
        return;
    }
    panel_item(6, !leaving, "New Game");
    panel_item(7, leaving, "Back to Title");
}

static const Page DEBRIEF = {.key = key, .push = push, .turn = turn, .timer = flip, .draw = draw};

void debrief_open(bool won, unsigned last_ship)
{
    victory = won;
    last_sunk = last_ship;
    showing_mine = leaving = false;
    console_open(&DEBRIEF);
    console_after(VIEW_MS);
    sound_play(won ? CLIP_WON : CLIP_LOST);
}
