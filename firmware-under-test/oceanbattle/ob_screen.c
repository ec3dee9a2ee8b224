/* The screen, drawn from the state alone. */
#include "ob_console.h"

typedef struct {
    char text[HAL_SCREEN_COLUMNS + 1];
    unsigned length;
} Line;

typedef struct {
    unsigned next_row;
} Page;

static void append(Line *line, char character)
{
    if (line->length < HAL_SCREEN_COLUMNS)
        line->text[line->length++] = character;
}

static void append_number(Line *line, unsigned number)
{
    if (number >= 10)
        append_number(line, number / 10);
    append(line, (char)('0' + number % 10));
}

static Line fill_in(const char *pattern, const char *name, unsigned number)
{
    Line line = {0};
    for (; *pattern; pattern++) {
        if (*pattern == '#')
            append_number(&line, number);
        else if (*pattern != '$')
            append(&line, *pattern);
        else
            for (const char *letter = name; *letter; letter++)
                append(&line, *letter);
    }
    return line;
}

static void say(Page *page, const char *text) { hal_screen_line(page->next_row++, text); }

static void say_with(Page *page, const char *pattern, const char *name, unsigned number)
{
    Line line = fill_in(pattern, name, number);
    say(page, line.text);
}

static const char *ship_name(const ObRules *rules, unsigned ship) { return OB_TEXTS.ship_names[rules->board->ships[ship]]; }

static Line switch_line(const ObRules *rules, ObSwitch which, const char *label)
{
    return fill_in(ob_rule(rules, which) ? OB_TEXTS.switch_on : OB_TEXTS.switch_off, label, 0);
}

static void say_menu(Page *page, const ObConsole *console, const ObMenu *menu)
{
    for (unsigned i = 0; i < menu->count; i++) {
        unsigned meaning = menu->items[i].meaning;
        Line item = fill_in("$", menu->items[i].label, 0);
        if (menu == &OB_MENUS.rules && meaning != OB_START) {
            Line state = switch_line(&console->rules, (ObSwitch)meaning, menu->items[i].label);
            item = ob_rule_is_greyed(&console->rules, (ObSwitch)meaning) ? fill_in(OB_TEXTS.greyed, state.text, 0) : state;
        }
        say_with(page, i == console->cursor ? OB_TEXTS.cursor : OB_TEXTS.no_cursor, item.text, 0);
    }
}

static void say_placing(Page *page, const ObRules *rules)
{
    const ObMenu *switches = &OB_MENUS.rules;
    unsigned changed = rules->switches ^ OB_DEFAULT_SWITCHES;
    say(page, OB_TEXTS.place);
    for (unsigned i = 0; i < switches->count; i++) {
        if (switches->items[i].meaning & changed) {
            Line line = switch_line(rules, (ObSwitch)switches->items[i].meaning, switches->items[i].label);
            say(page, line.text);
        }
    }
}

static void say_editor(Page *page, const ObConsole *console)
{
    unsigned ship = console->placing.picked;
    Line item = fill_in(OB_TEXTS.ship, ship_name(&console->rules, ship), ob_ship_length(&console->rules, ship));
    say_with(page, OB_TEXTS.cursor, item.text, 0);
    say(page, OB_TEXTS.verdicts[ob_editor_verdict(console)]);
}

static void say_sinking(Page *page, const ObBattle *battle)
{
    const char *pattern = battle->sinking.by == OB_US ? OB_TEXTS.you_sank : OB_TEXTS.they_sank;
    if (battle->sinking.shown)
        say_with(page, pattern, ship_name(&battle->rules, battle->sinking.ship), 0);
}

static void say_battle(Page *page, const ObConsole *console)
{
    const ObBattle *battle = &console->battle;
    say(page, battle->shooter == OB_US ? OB_TEXTS.your_shots : OB_TEXTS.your_fleet);
    if (ob_rule(&battle->rules, OB_SALVO) && battle->shooter == OB_US && battle->phase == OB_CALLING)
        say_with(page, OB_TEXTS.shots_left, "", battle->volley - battle->call_count);
    say_sinking(page, battle);
    if (console->refused != OB_NO_CELL)
        say(page, OB_TEXTS.already_fired);
}

static void say_reveal(Page *page, const ObConsole *console)
{
    say(page, console->battle.shooter == OB_US ? OB_TEXTS.won : OB_TEXTS.lost);
    say(page, console->revealed == OB_US ? OB_TEXTS.your_fleet : OB_TEXTS.their_fleet);
    say_sinking(page, &console->battle);
    if (!ob_is_host(console))
        say(page, OB_TEXTS.waiting);
}

static void say_all_above_the_menu(Page *page, const ObConsole *console)
{
    switch (console->screen) {
    case OB_SCREEN_TITLE:
        say(page, OB_TEXTS.title);
        say(page, OB_TEXTS.start);
        say_with(page, OB_TEXTS.volume, "", console->volume);
        break;
    case OB_SCREEN_GUEST:
        say(page, OB_TEXTS.waiting);
        break;
    case OB_SCREEN_MODE:
        say(page, OB_TEXTS.choose_mode);
        break;
    case OB_SCREEN_BOARD:
        say(page, OB_TEXTS.choose_board);
        break;
    case OB_SCREEN_RULES:
        say(page, OB_TEXTS.choose_rules);
        break;
    case OB_SCREEN_METHOD:
    case OB_SCREEN_LAYOUT:
    case OB_SCREEN_COMPLETE:
        say_placing(page, &console->rules);
        break;
    case OB_SCREEN_EDITOR:
        say_placing(page, &console->rules);
        say_editor(page, console);
        break;
    case OB_SCREEN_STAND_BY:
        say(page, OB_TEXTS.stand_by);
        break;
    case OB_SCREEN_BATTLE:
        say_battle(page, console);
        break;
    case OB_SCREEN_REVEAL:
        say_reveal(page, console);
        break;
    }
}

void ob_draw_screen(const ObConsole *console)
{
    Page page = {0};
    say_all_above_the_menu(&page, console);
    const ObMenu *menu = ob_menu(console);
    if (menu)
        say_menu(&page, console, menu);
    if (ob_link_is_lost(&console->link))
        say(&page, OB_TEXTS.link_lost);
    while (page.next_row < HAL_SCREEN_ROWS)
        say(&page, "");
}
