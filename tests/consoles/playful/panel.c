/* The screen and lights are drawn afresh in each step, then handed over in one go. */
#include "toy.h"

HalLook lights[CELLS];
static char lines[HAL_SCREEN_ROWS][HAL_SCREEN_COLUMNS + 1];

void panel_clear(void)
{
    for (int key = 0; key < CELLS; key++)
        lights[key] = HAL_DARK;
    for (int row = 0; row < HAL_SCREEN_ROWS; row++)
        say(row, "");
}

void panel_flush(void)
{
    for (int key = 0; key < CELLS; key++)
        hal_light(key, lights[key]);
    for (int row = 0; row < HAL_SCREEN_ROWS; row++)
        hal_screen_line(row, lines[row]);
}

void say(int row, const char *text)
{
    if (row >= 0)
        lines[row][0] = 0;
    say_more(row, text);
}

void say_more(int row, const char *text)
{
    if (row < 0)
        return;
    int at = 0;
    while (lines[row][at])
        at++;
    while (*text && at < HAL_SCREEN_COLUMNS)
        lines[row][at++] = *text++;
    lines[row][at] = 0;
}

void say_number(int row, unsigned number)
{
    if (number > 9)
        say_number(row, number / 10);
    say_more(row, (char[]){'0' + number % 10, 0});
}

void say_volume(int row)
{
    static const char *const LEVELS[] = {"off (shhh!)", "1 mouse", "2 kitten", "3 duck", "4 sea lion", "5 whale"};
    say_more(row, "Volume: ");
    say_more(row, LEVELS[volume]);
}

/* The board sits at the bottom, in the middle, where short arms can reach it. */
static int margin(void) { return GRID - board_side(); }

int cell_of_key(int key) { return cell_beside(0, key / GRID - margin(), key % GRID - margin() / 2); }

void paint(int cell, HalLook look)
{
    if (on_board(cell))
        lights[cell + margin() * GRID + margin() / 2] = look;
}

HalLook sea_look(const Sea *sea, int cell, bool with_ships)
{
    if (sea->marks[cell] != UNTRIED)
        return HAL_STEADY(sea->marks[cell] == STRUCK ? RED : DIM_GREEN);
    return HAL_STEADY(with_ships && fleet_ship_at(&sea->fleet, cell) != NOWHERE ? WHITE : DIM_BLUE);
}

void paint_sea(const Sea *sea, bool with_ships)
{
    for (int cell = 0; cell < CELLS; cell++)
        paint(cell, sea_look(sea, cell, with_ships));
}
