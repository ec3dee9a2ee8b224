/* The screen and the lights. Each step draws a whole frame. */
#ifndef PANEL_H
#define PANEL_H

#include "sea.h"

enum {
    WATER = 0x000418, GREEN = 0x003000, RED = 0xFF0000, WHITE = 0xFFFFFF,
    YELLOW = 0xFFE000, VIOLET = 0x9000FF, CYAN = 0x00C0FF,
};

void panel_begin(void);
void panel_end(void);
/* Writes from this row and column: %s text, %S text in capitals, %u number, %c a cell's coordinates. */
void panel_text(unsigned row, unsigned column, const char *format, ...);
void panel_item(unsigned row, bool chosen, const char *label);
void panel_light(unsigned cell, HalLook look);
void panel_water(void);
/* Shows the marks, and the unhit parts of ships in the colour `hull`. WATER hides them. */
void panel_sea(const Sea *sea, uint32_t hull);

#endif
