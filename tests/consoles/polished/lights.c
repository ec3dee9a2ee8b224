/* The grid, drawn afresh from the state. */
#include "game.h"

enum {
    WATER = 0x000828, WHITE = 0xFFFFFF, RED = 0xFF0000, GREEN = 0x003800, YELLOW = 0xFFD000,
    AMBER = 0xFF6000, VIOLET = 0xA000FF, AZURE = 0x0060C0, GREY = 0x606060,
};

static HalLook fleet_look(int side, int cell)
{
    const Fleet *fleet = &g.fleet[side];
    if (fleet->mark[cell])
        return HAL_STEADY(fleet->mark[cell] == HIT ? RED : GREEN);
    return HAL_STEADY(side == ME && fleet->at[cell] ? WHITE : WATER);
}

static HalLook battle_look(int cell)
{
    if (cell == g.flash)
        return HAL_BLINK(AMBER, 140);
    if (cell == g.aim)
        return HAL_BLINK(YELLOW, 600);
    if (g.phase == RESULT && g.lit[cell] && g.timer != HAL_NEVER)
        return g.outcome == HIT ? HAL_BLINK(RED, 240) : HAL_PULSE(GREEN, 450);
    if (called(cell) && !g.fleet[!g.shooter].mark[cell])
        return g.phase == LAUNCH ? HAL_BLINK(YELLOW, 120) : HAL_STEADY(YELLOW);
    return fleet_look(!g.shooter, cell);
}

/* The two fleets share the grid, so that one glance tells the whole story. */
static HalLook reveal_look(int cell)
{
    const Fleet *mine = &g.fleet[ME], *theirs = &g.fleet[THEM];
    if (mine->at[cell] && theirs->at[cell])
        return HAL_PULSE(VIOLET, 2400);
    if (theirs->at[cell])
        return theirs->mark[cell] ? HAL_STEADY(RED) : HAL_PULSE(AMBER, 2400);
    if (mine->at[cell])
        return HAL_STEADY(mine->mark[cell] ? GREY : WHITE);
    return HAL_STEADY(WATER);
}

static HalLook look(int cell)
{
    int row = cell / SIDE, column = cell % SIDE;
    if (g.phase == LOGO) {
        int radius = ((2 * row - 11) * (2 * row - 11) + (2 * column - 11) * (2 * column - 11)) / 22;
        return HAL_STEADY(radius == g.frame ? AZURE : radius < g.frame ? WATER : 0);
    }
    if (g.phase < BOARD_MENU)
        return HAL_PULSE(WATER, 3200 + 160 * row); /* the rows drift apart like a swell */
    if (!on_board(cell))
        return HAL_DARK;
    if (g.phase == BOARD_MENU)
        return HAL_STEADY(WATER);
    if (g.phase == MANUAL && g.picked[cell])
        return place_fault() ? HAL_PULSE(WHITE, 1000) : HAL_STEADY(WHITE);
    if (g.phase <= STAND_BY)
        return fleet_look(ME, cell);
    return g.phase == OVER ? reveal_look(cell) : battle_look(cell);
}

void draw_lights(void)
{
    for (int cell = 0; cell < CELLS; cell++)
        hal_light((unsigned)cell, look(cell));
}
