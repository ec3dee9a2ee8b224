/* The grid, painted afresh from the state at every step. */
#include "console.h"

enum { WATER = 0x000038, GREEN = 0x003800, RED = 0xFF0000, WHITE = 0xFFFFFF, YELLOW = 0xFFFF00 };
enum { CYAN = 0x00FFFF, MAGENTA = 0xFF00FF };

static HalLook sea_look(bool mine, int cell)
{
    const Sea *sea = mine ? &game.mine : &game.theirs;
    if (sea->fired[cell])
        return HAL_STEADY(sea->ship[cell] ? RED : GREEN);
    if (sea->ship[cell] && mine)
        return HAL_STEADY(WHITE);
    if (sea->ship[cell] && con.phase == OVER)
        return HAL_STEADY(MAGENTA);
    return HAL_STEADY(WATER);
}

static HalLook battle_look(int cell)
{
    const Sea *sea = game.my_turn ? &game.theirs : &game.mine;
    int shot = game.volley.cell[game.shot];
    if (con.phase == LAUNCH && cell == shot)
        return HAL_BLINK(YELLOW, 140);
    if (con.phase == IMPACT && game.result != MISS)
        if (cell == shot || (game.result == SUNK && sea->ship[cell] == sea->ship[shot]))
            return HAL_BLINK(RED, 240);
    if (cell == game.aim)
        return HAL_BLINK(YELLOW, 600);
    if (cell == game.flash)
        return HAL_STEADY(CYAN);
    if (game.marked[cell] && game.my_turn && !sea->fired[cell])
        return HAL_STEADY(YELLOW);
    return sea_look(!game.my_turn, cell);
}

static HalLook look(int cell)
{
    if (con.phase == ASK_BOARD) {
        int side = 6 + 2 * con.cursor;
        return cell % SIDE < side && cell / SIDE < side ? HAL_STEADY(WATER) : HAL_DARK;
    }
    if (con.phase < ASK_METHOD || !on_board(cell))
        return HAL_DARK;
    if (con.phase == EDIT && game.marked[cell])
        return selection_fault() ? HAL_PULSE(WHITE, 1000) : HAL_STEADY(WHITE);
    if (con.phase < TURN)
        return sea_look(true, cell);
    return con.phase == OVER ? sea_look(game.showing_mine, cell) : battle_look(cell);
}

void draw_lights(void)
{
    for (int cell = 0; cell < CELLS; cell++)
        hal_light(cell, look(cell));
}
