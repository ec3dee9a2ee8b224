/* Peekaboo: a wave rolls up the board again and again, washing one fleet out and the other in. */
#include "link.h"
#include "toy.h"

enum { HOLD_MS = 3000, WAVE_ROW_MS = 70, QUIET_PARTY_MS = 600 };

static bool we_won, showing_ours;
static int wave; /* rows climbed, or 0 while the picture holds still */
static int cursor;
static HalTime next_move, party_ends;

static void tick(void)
{
    while (due(next_move)) {
        if (++wave > board_side()) {
            wave = 0;
            showing_ours = !showing_ours;
        }
        next_move += wave ? WAVE_ROW_MS : HOLD_MS;
    }
}

static HalLook revealed(int cell, bool our_side)
{
    if (!our_side && theirs.marks[cell] == UNTRIED && fleet_ship_at(&theirs.fleet, cell) != NOWHERE)
        return HAL_PULSE(PINK, 700);
    return sea_look(our_side ? &ours : &theirs, cell, our_side);
}

static void draw(void)
{
    static const char *const ITEMS[] = {"New Game", "Back to Title", "Volume"};
    /* The board is painted over the confetti, so it never hides a ship. */
    for (int key = 0; !due(party_ends) && key < CELLS; key += 5)
        lights[key] = HAL_PULSE(we_won && key % 2 ? ORANGE : PURPLE, 300 + key % 4 * 100);
    int crest = board_side() - wave;
    for (int cell = 0; cell < CELLS; cell++) {
        int row = cell / GRID;
        paint(cell, row == crest ? HAL_STEADY(TEAL) : revealed(cell, showing_ours != (row > crest)));
    }
    say(0, we_won ? "Hip hip hooray! YOU WIN!" : "Aww, YOU LOSE. Well sailed!");
    say(1, wave ? "Swoosh..." : showing_ours ? "Peekaboo! YOUR FLEET" : "Peekaboo! THEIR FLEET");
    say(2, "Press a square to make a wave.");
    if (me.role == GUEST) {
        say(4, "The host picks what's next.");
        say_volume(7);
    } else {
        list_draw(ITEMS, cursor, 3, 4, 3);
    }
}

static void key(int cell)
{
    (void)cell;
    if (!wave)
        next_move = hal_now();
}

static void turn(int detents)
{
    if (me.role == GUEST)
        volume_turn(detents);
    else
        list_turn(&cursor, 3, detents);
}

static void push(void)
{
    if (me.role == GUEST) {
        if (friend_lost())
            title_ask_to_leave();
    } else if (cursor == 0) {
        round_begin(me.round % UINT16_MAX + 1);
    } else if (cursor == 1) {
        title_begin("");
    } else {
        popup_volume();
    }
}

void finale_begin(bool won)
{
    static const Scene FINALE = {tick, draw, key, turn, push};
    we_won = won;
    showing_ours = false;
    wave = cursor = 0;
    next_move = hal_now() + HOLD_MS;
    party_ends = hal_now() + sound_show(won ? "hooray" : "aww", QUIET_PARTY_MS);
    go(&FINALE);
}
