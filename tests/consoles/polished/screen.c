/* The screen, drawn afresh from the state. */
#include "game.h"

static char text[HAL_SCREEN_ROWS][HAL_SCREEN_COLUMNS + 1];
static int row, column;

static void add(const char *words)
{
    while (*words && column < HAL_SCREEN_COLUMNS)
        text[row][column++] = *words++;
    text[row][column] = 0;
}

static void line(int number, const char *words)
{
    row = number;
    column = 0;
    add(words);
}

static void number(int value) { add((char[]){(char)('0' + value / 10), (char)('0' + value % 10), 0} + (value < 10)); }

static void square(int cell)
{
    add((char[]){(char)('A' + cell / SIDE), 0});
    number(cell % SIDE + 1);
}

static void item(int first_row, int index, const char *label)
{
    line(first_row + index, g.cursor == index ? "> " : "  ");
    add(label);
}

static void menu(const char *heading, int first_row, const char *const *labels)
{
    line(0, heading);
    for (int i = 0; i < menu_size(); i++)
        item(first_row, i, labels[i]);
}
#define MENU(heading, first_row, ...) menu(heading, first_row, (const char *const[]){__VA_ARGS__})

static void volume(int at)
{
    line(at, "VOLUME ");
    if (g.volume)
        number(g.volume);
    else
        add("OFF");
}

static void rule_menu(void)
{
    static const char *const NAMES[RULES] = {
        "Hit - Fire Again    ", "Salvo               ", "One-Hit Sink        ",
        "Ships Can Touch     ", "Announce Ship Sunk  ",
    };
    line(0, "RULES");
    for (int i = 0; i < RULES; i++) {
        item(1, i, NAMES[i]);
        add(1 << i == AGAIN && g.rules & SALVO ? "--" : g.rules >> i & 1 ? "On" : "Off");
    }
    item(1, RULES, "Back");
}

static void house_rules(void)
{
    static const char *const NAMES[RULES] = {
        "HIT - FIRE AGAIN", "SALVO", "ONE-HIT SINK", "SHIPS CAN TOUCH: OFF", "ANNOUNCE SHIP SUNK: OFF",
    };
    line(5, "");
    for (int i = 0; i < RULES; i++) {
        if (!((g.rules ^ CLASSIC) >> i & 1))
            continue;
        if (1 << i >= TOUCH && column)
            line(row + 1, "");
        add(column ? ", " : "");
        add(NAMES[i]);
    }
}

static void manual(void)
{
    line(0, "PLACE YOUR FLEET");
    if (g.ship == NONE) {
        line(1, "PRESS A SHIP TO MOVE IT");
        item(2, 0, "Ready");
        return;
    }
    line(2, "> ");
    add(SHIP_NAME[g.ship]);
    add(" (");
    number(SHIP_LENGTH[g.ship]);
    add(")");
    line(3, place_fault() ? place_fault() : "PRESS THE DIAL TO CONFIRM");
}

static void result(bool mine)
{
    line(2, g.outcome == HIT ? "HIT" : "MISS");
    for (int i = 0; i < g.calls; i++) {
        if (g.outcome == HIT ? i != g.shown - 1 : !g.lit[g.call[i]])
            continue;
        if (column > HAL_SCREEN_COLUMNS - 4)
            line(row + 1, "    ");
        add(" ");
        square(g.call[i]);
    }
    if (g.sank != NONE) {
        line(3, mine ? "YOU SANK THEIR " : "THEY SANK YOUR ");
        add(SHIP_NAME[g.sank]);
    }
    if (g.calls > 1) {
        line(5, "VOLLEY  "); /* a tally that fills in as the shots land */
        for (int i = 0; i < g.calls; i++)
            add((const char *[]){". ", "o ", "X "}[g.fleet[!g.shooter].mark[g.call[i]]]);
    }
}

static void battle(void)
{
    bool mine = g.shooter == ME;
    line(0, mine ? "YOUR SHOTS" : "YOUR FLEET");
    if (g.phase == RESULT) {
        result(mine);
    } else if (g.phase == LAUNCH) {
        line(2, mine ? "FIRING" : "INCOMING");
    } else {
        line(2, mine ? "PRESS A CELL TO AIM" : "THE ENEMY IS AIMING");
        if (g.aim != NONE) {
            line(2, "PRESS ");
            square(g.aim);
            add(" AGAIN TO FIRE");
        }
        if (mine && g.rules & SALVO) {
            line(3, "SHOT ");
            number(g.calls + 1);
            add(" OF ");
            number(volley_size());
        }
        volume(7);
    }
}

static void over(void)
{
    MENU(g.shooter == ME ? "VICTORY - YOU WIN" : "DEFEAT - YOU LOSE", 6, "New Game", "Back to Title");
    line(2, "YOUR FLEET: WHITE");
    line(3, "THEIR FLEET: RED, AMBER");
    line(4, "BOTH: VIOLET");
    if (!g.host)
        line(6, "WAITING FOR THE HOST");
}

void draw_screen(void)
{
    for (int i = 0; i < HAL_SCREEN_ROWS; i++)
        line(i, "");
    switch (g.phase) {
    case LOGO: line(3, "        M E R I D I A N"); break;
    case TITLE:
        line(2, "          OCEANBATTLE");
        line(4, "    PRESS THE DIAL TO BEGIN");
        volume(7);
        break;
    case GUEST:
        line(2, "WAITING FOR THE HOST");
        volume(7);
        break;
    case MAIN: MENU("MAIN MENU", 2, "Two Players", "Solo", "Settings", "Back to Title"); break;
    case SETTINGS: MENU("SETTINGS", 2, "Rules", "Volume", "Back"); break;
    case RULE_MENU: rule_menu(); break;
    case VOLUME:
        volume(2);
        line(4, "TURN TO SET, PRESS WHEN DONE");
        break;
    case BOARD_MENU: MENU("CHOOSE YOUR BATTLE", 2, "6 x 6", "8 x 8", "10 x 10", "12 x 12", "Back"); break;
    case METHOD: MENU("PLACE YOUR FLEET", 2, "Auto", "Manual"); break;
    case AUTO: MENU("PLACE YOUR FLEET", 2, "OK", "Shuffle"); break;
    case MANUAL: manual(); break;
    case STAND_BY:
        line(0, "YOUR FLEET");
        line(2, "STAND BY FOR OTHER PLAYER");
        break;
    case OVER: over(); break;
    default: battle(); break;
    }
    if (g.phase >= METHOD && g.phase <= STAND_BY)
        house_rules();
    if (g.notice)
        line(g.phase == TURN ? 5 : 7, g.notice);
    for (unsigned i = 0; i < HAL_SCREEN_ROWS; i++)
        hal_screen_line(i, text[i]);
}
