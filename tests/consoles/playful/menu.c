/* Scrolling lists and pop-ups. */
#include "toy.h"

const Scene *popup;

static struct {
    const char *question, *answers[2];
    int cursor;
    void (*on_yes)(void);
} ask;

/* Lists stop at their ends: going round and round loses small children. */
void list_turn(int *cursor, int count, int detents)
{
    int wanted = *cursor + detents;
    if (wanted < 0 || wanted >= count)
        return;
    *cursor = wanted;
    sound_blip("tick");
}

int list_row(int item, int cursor, int count, int top, int height)
{
    int first = cursor - height / 2;
    if (first > count - height)
        first = count - height;
    if (first < 0)
        first = 0;
    int place = item - first;
    if (place < 0 || place >= height)
        return -1;
    bool more_above = place == 0 && first > 0, more_below = place == height - 1 && item < count - 1;
    say(top + place, item == cursor ? "> " : more_above ? "^ " : more_below ? "v " : "  ");
    return top + place;
}

void list_draw(const char *const *items, int cursor, int count, int top, int height)
{
    for (int item = 0; item < count; item++)
        say_more(list_row(item, cursor, count, top, height), items[item]);
}

static void clear_lower_screen(void)
{
    for (int row = 3; row < HAL_SCREEN_ROWS; row++)
        say(row, "");
}

static void ask_draw(void)
{
    clear_lower_screen();
    say(4, ask.question);
    list_draw(ask.answers, ask.cursor, 2, 5, 2);
}

static void ask_turn(int detents) { list_turn(&ask.cursor, 2, detents); }
static void popup_close(void) { popup = NULL; }

static void ask_push(void)
{
    popup_close();
    if (ask.cursor == 0)
        ask.on_yes();
}

void popup_ask(const char *question, const char *yes, const char *no, bool yes_first, void (*on_yes)(void))
{
    static const Scene ASK = {.draw = ask_draw, .turn = ask_turn, .push = ask_push};
    ask.question = question;
    ask.answers[0] = yes;
    ask.answers[1] = no;
    ask.cursor = !yes_first;
    ask.on_yes = on_yes;
    popup = &ASK;
}

static void volume_draw(void)
{
    clear_lower_screen();
    say(4, "How loud shall we be?");
    say_volume(5);
    say(7, "Turn to change, press to keep.");
}

void popup_volume(void)
{
    static const Scene VOLUME = {.draw = volume_draw, .turn = volume_turn, .push = popup_close};
    popup = &VOLUME;
}
