/* The screen: a heading, a numbered list, a message line and a prompt. */
#include "console.h"

enum { NOTICE_ROW = 6, PROMPT_ROW = 7, BLINK_MS = 600, WINDOW = 3 };
static char page[HAL_SCREEN_ROWS][HAL_SCREEN_COLUMNS + 1];

static void print(int row, const char *text)
{
    int n = 0;
    while (page[row][n])
        n++;
    while (*text && n < HAL_SCREEN_COLUMNS)
        page[row][n++] = *text++;
    page[row][n] = 0;
}

static void number(int row, int n) { print(row, (char[]){'0' + n, 0}); }

static void item(int row, int index, const char *text)
{
    print(row, index == con.cursor ? "> " : "  ");
    number(row, index + 1);
    print(row, ". ");
    print(row, text);
}

static void ask(const char *question, const char *first, const char *second)
{
    print(0, question);
    item(3, 0, first);
    item(4, 1, second);
    print(PROMPT_ROW, "YOUR CHOICE? ");
    number(PROMPT_ROW, con.cursor + 1);
}

static void odd_rules(void)
{
    print(1, rule(SALVO) ? "*SALVO " : rule(AGAIN) ? "*HIT - FIRE AGAIN " : "");
    print(1, rule(ONE_HIT) ? "*ONE-HIT SINK" : "");
    print(2, rule(TOUCH) ? "" : "*NO TOUCHING ");
    print(2, rule(ANNOUNCE) ? "" : "*ANNOUNCE SUNK OFF");
}

static void fleet_list(void)
{
    int top = con.cursor ? con.cursor - 1 : 0;
    if (top > menu_length() - WINDOW)
        top = menu_length() - WINDOW;
    print(0, "PLACE YOUR FLEET");
    for (int row = 3, index = top; index < top + WINDOW; row++, index++) {
        int ship = listed_ship(index);
        item(row, index, ship == NONE ? "READY" : ship_name[ship]);
        if (ship == NONE)
            continue;
        print(row, " (");
        number(row, ship_length[ship]);
        print(row, sea_find(&game.mine, ship) == NONE ? ")" : ") PLACED");
    }
    if (count_marks() && !con.notice[0])
        print(NOTICE_ROW, selection_fault() ? selection_fault() : "PRESS THE DIAL TO CONFIRM");
    print(PROMPT_ROW, listed_ship(con.cursor) == NONE ? "PRESS THE DIAL " : "PRESS CELLS, THEN THE DIAL ");
}

static void square(int row, const char *label, int cell)
{
    print(row, label);
    print(row, (char[]){'A' + cell / SIDE, 0});
    if (cell % SIDE >= 9)
        number(row, 1);
    number(row, (cell % SIDE + 1) % 10);
}

static void battle(void)
{
    print(0, game.my_turn ? "YOUR SHOTS" : "YOUR FLEET");
    if (con.phase != TURN) {
        square(2, game.my_turn ? "FIRING AT " : "INCOMING AT ", game.volley.cell[game.shot]);
    } else if (!game.my_turn) {
        print(2, "ENEMY IS AIMING...");
    } else {
        if (rule(SALVO)) {
            print(2, "SHOTS TO CALL: ");
            number(2, shots_allowed() - game.volley.count);
        }
        if (game.aim == NONE)
            print(PROMPT_ROW, "TARGET? ");
        else
            square(PROMPT_ROW, "PRESS AGAIN TO FIRE AT ", game.aim);
    }
}

static void compose(void)
{
    static const char *const boards[] = {"6 X 6", "8 X 8", "10 X 10", "12 X 12"};
    switch (con.phase) {
    case TITLE:
        print(0, "     **** OCEANBATTLE ****");
        print(2, " 144 SQUARES FREE");
        print(PROMPT_ROW, "PRESS THE DIAL TO START ");
        break;
    case ASK_PLAYERS: ask("WHO IS PLAYING?", "TWO PLAYERS", "SOLO"); break;
    case ASK_BOARD:
        print(0, "WHICH BOARD SIZE?");
        for (int board = 0; board < BOARDS; board++)
            item(2 + board, board, boards[board]);
        print(PROMPT_ROW, "YOUR CHOICE? ");
        number(PROMPT_ROW, con.cursor + 1);
        break;
    case ASK_CHANGE: ask("CHANGE THE RULES?", "NO", "YES"); break;
    case ASK_RULE:
        ask(questions[con.question].text, "OFF",
            questions[con.question].rule == AGAIN && rule(SALVO) ? "(ON) UNAVAILABLE" : "ON");
        break;
    case GUEST_WAIT: print(0, "THE HOST IS CHOOSING..."); break;
    case ASK_METHOD: ask("HOW WILL YOU PLACE YOUR FLEET?", "AUTO", "MANUAL"); break;
    case AUTO: ask("KEEP YOUR FLEET LIKE THIS?", "OK", "SHUFFLE"); break;
    case EDIT: fleet_list(); break;
    case STAND_BY:
        print(0, "YOUR FLEET");
        print(2, "STAND BY FOR OTHER PLAYER");
        break;
    case OVER:
        print(1, game.my_turn ? "*** YOU WIN! ***" : "*** YOU LOSE ***");
        if (con.host)
            ask("", "NEW GAME", "BACK TO TITLE");
        else
            print(3, "THE HOST IS CHOOSING...");
        print(0, game.showing_mine ? "YOUR FLEET" : "YOUR SHOTS - ENEMY REVEALED");
        break;
    default: battle();
    }
}

/* Returns when the prompt next blinks. */
HalTime draw_screen(void)
{
    for (int row = 0; row < HAL_SCREEN_ROWS; row++)
        page[row][0] = 0;
    compose();
    if (con.phase >= ASK_METHOD && con.phase <= EDIT)
        odd_rules();
    if (!menu_length()) {
        print(4, con.volume ? "VOLUME " : "VOLUME OFF");
        if (con.volume)
            number(4, con.volume);
        print(4, " (TURN THE DIAL)");
    }
    print(NOTICE_ROW, con.notice);
    HalTime beat = hal_now() / BLINK_MS;
    bool prompting = page[PROMPT_ROW][0];
    if (prompting && beat % 2 == 0)
        print(PROMPT_ROW, "_");
    for (int row = 0; row < HAL_SCREEN_ROWS; row++)
        hal_screen_line(row, page[row]);
    return prompting ? (beat + 1) * BLINK_MS : HAL_NEVER;
}
