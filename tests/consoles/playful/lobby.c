/* The title, and the host's choices before a game. */
#include "link.h"
#include "toy.h"

enum { RULES = 5, ITEM_PLAY = 0, ITEM_VOLUME = RULES + 1, ITEM_BACK, RULE_ITEMS };

static const struct {
    unsigned bit;
    const char *name, *hint;
} RULE_LIST[RULES] = {
    {RULE_AGAIN, "Hit - Fire Again", "A hit earns you another go."},
    {RULE_SALVO, "Salvo", "One shot for each boat afloat."},
    {RULE_ONE_HIT, "One-Hit Sink", "One bonk and down it goes."},
    {RULE_TOUCH, "Ships Can Touch", "Boats may snuggle up."},
    {RULE_ANNOUNCE, "Announce Ship Sunk", "We tell you what went down."},
};

static int cursor;
static const char *note;

static void boards_begin(void);

static void title_draw(void)
{
    show_duck();
    say(0, "~~~~~~~~  OceanBattle  ~~~~~~~~");
    say(2, "Ahoy there, little captain!");
    say(3, "Press the dial to be the host.");
    say(5, note);
    say_volume(7);
}

void title_begin(const char *why)
{
    static const Scene TITLE = {.draw = title_draw, .turn = volume_turn, .push = host_begin};
    me = (Postcard){.role = IDLE};
    options = (Options){CLASSIC_BOARD, CLASSIC_RULES};
    note = why;
    sound_show("hello", 0);
    go(&TITLE);
}

static void leave(void) { title_begin(""); }
void title_ask_to_leave(void) { popup_ask("Stop playing and sail home?", "Yes, stop", "No, play on", false, leave); }

static void guest_tick(void)
{
    if (link_silent())
        title_begin("Your friend has gone quiet.");
}

static void guest_draw(void)
{
    show_duck();
    say(0, "Welcome aboard!");
    say(2, "Your friend is the host, and is");
    say(3, "picking a sea. Please wait...");
    say_volume(7);
}

void guest_begin(void)
{
    static const Scene WAITING = {.tick = guest_tick, .draw = guest_draw, .turn = volume_turn};
    sound_blip("ding");
    go(&WAITING);
}

static bool has_playmate(void) { return me.role == SOLO || friend_here(); }

static void company_draw(void)
{
    static const char *const ITEMS[] = {"A friend (two players)", "Captain Quack (solo)", "Volume", "Back to Title"};
    show_duck();
    say(0, "You are the host!");
    say(1, "Who will you play with?");
    list_draw(ITEMS, cursor, 4, 3, 3);
    say(7, friend_here() ? "Your friend is aboard." : "No friend is plugged in yet.");
}

static void company_turn(int detents) { list_turn(&cursor, 4, detents); }

static void company_push(void)
{
    if (cursor == 1)
        me.role = SOLO;
    if (cursor == 2)
        popup_volume();
    else if (cursor == 3)
        leave();
    else if (has_playmate())
        boards_begin();
    else
        sound_blip("oops");
}

void host_begin(void)
{
    static const Scene COMPANY = {.draw = company_draw, .turn = company_turn, .push = company_push};
    friend_claim_host();
    cursor = 0;
    sound_blip("ding");
    go(&COMPANY);
}

static void paint_empty_board(void)
{
    for (int cell = 0; cell < CELLS; cell++)
        paint(cell, HAL_STEADY(DIM_BLUE));
}

static bool greyed(unsigned bit) { return bit == RULE_AGAIN && rule(RULE_SALVO); }

static void rules_draw(void)
{
    paint_empty_board();
    say(0, "Any special rules today?");
    say_more(list_row(ITEM_PLAY, cursor, RULE_ITEMS, 2, 4), "Let's play!");
    for (int i = 0; i < RULES; i++) {
        int row = list_row(i + 1, cursor, RULE_ITEMS, 2, 4);
        unsigned bit = RULE_LIST[i].bit;
        say_more(row, greyed(bit) ? "[-] " : rule(bit) ? "[x] " : "[ ] ");
        say_more(row, RULE_LIST[i].name);
        if (cursor == i + 1)
            say(7, greyed(bit) ? "It naps while Salvo is on." : RULE_LIST[i].hint);
    }
    say_volume(list_row(ITEM_VOLUME, cursor, RULE_ITEMS, 2, 4));
    say_more(list_row(ITEM_BACK, cursor, RULE_ITEMS, 2, 4), "Back to the seas");
    if (!has_playmate())
        say(7, "No friend is plugged in yet.");
}

static void lock_in(void)
{
    if (has_playmate())
        round_begin(1);
    else
        sound_blip("oops");
}

static void toggle(unsigned bit)
{
    sound_blip(greyed(bit) ? "oops" : "tick");
    options.rules ^= bit;
    if (rule(RULE_SALVO))
        options.rules &= ~RULE_AGAIN;
}

static void rules_turn(int detents) { list_turn(&cursor, RULE_ITEMS, detents); }

static void rules_push(void)
{
    if (cursor == ITEM_PLAY)
        popup_ask("All set to sail?", "Yes, aye aye!", "No, not yet", true, lock_in);
    else if (cursor == ITEM_VOLUME)
        popup_volume();
    else if (cursor == ITEM_BACK)
        boards_begin();
    else
        toggle(RULE_LIST[cursor - 1].bit);
}

static void boards_draw(void)
{
    static const char *const ITEMS[] = {"6 x 6    Puddle", "8 x 8    Bathtub", "10 x 10  Duck Pond",
                                        "12 x 12  Big Blue", "Back to Title"};
    paint_empty_board();
    say(0, "How big shall our sea be?");
    list_draw(ITEMS, cursor, BOARDS + 1, 2, 3);
    say(7, "Turn to look, press to pick.");
}

static void boards_turn(int detents)
{
    list_turn(&cursor, BOARDS + 1, detents);
    if (cursor < BOARDS)
        options.board = cursor;
}

static void boards_push(void)
{
    static const Scene RULE_BOOK = {.draw = rules_draw, .turn = rules_turn, .push = rules_push};
    if (cursor == BOARDS) {
        leave();
        return;
    }
    cursor = ITEM_PLAY;
    sound_blip("ding");
    go(&RULE_BOOK);
}

static void boards_begin(void)
{
    static const Scene SEAS = {.draw = boards_draw, .turn = boards_turn, .push = boards_push};
    cursor = options.board;
    sound_blip("ding");
    go(&SEAS);
}
