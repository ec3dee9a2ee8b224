#include "panel.h"

#include <stdarg.h>

static char text[HAL_SCREEN_ROWS][HAL_SCREEN_COLUMNS + 1];
static HalLook looks[CELLS];
static char *pen, *margin;

void panel_begin(void)
{
    for (unsigned row = 0; row < HAL_SCREEN_ROWS; row++)
        for (unsigned column = 0; column < HAL_SCREEN_COLUMNS; column++)
            text[row][column] = ' ';
    for (unsigned cell = 0; cell < CELLS; cell++)
        looks[cell] = HAL_DARK;
}

void panel_end(void)
{
    for (unsigned row = 0; row < HAL_SCREEN_ROWS; row++) {
        for (unsigned end = HAL_SCREEN_COLUMNS; end && text[row][end - 1] == ' '; end--)
            text[row][end - 1] = 0;
        hal_screen_line(row, text[row]);
    }
    for (unsigned cell = 0; cell < CELLS; cell++)
        hal_light(cell, looks[cell]);
}

static void put(int letter)
{
    if (pen < margin)
        *pen++ = (char)letter;
}

static void put_number(unsigned number)
{
    if (number > 9)
        put_number(number / 10);
    put('0' + (int)(number % 10));
}

void panel_text(unsigned row, unsigned column, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    pen = &text[row][column];
    margin = &text[row][HAL_SCREEN_COLUMNS];
    for (; *format; format++) {
        if (*format != '%') {
            put(*format);
        } else if (*++format == 'u') {
            put_number(va_arg(values, unsigned));
        } else if (*format == 'c') {
            unsigned cell = va_arg(values, unsigned);
            put('A' + (int)(cell / PITCH));
            put_number(cell % PITCH + 1);
        } else {
            for (const char *s = va_arg(values, const char *); *s; s++)
                put(*format == 'S' && *s >= 'a' && *s <= 'z' ? *s - 'a' + 'A' : *s);
        }
    }
    va_end(values);
}

void panel_item(unsigned row, bool chosen, const char *label) { panel_text(row, 0, chosen ? "> %s" : "  %s", label); }

void panel_light(unsigned cell, HalLook look)
{
    if (board_has(cell))
        looks[cell] = look;
}

void panel_water(void)
{
    for (unsigned cell = 0; cell < CELLS; cell++)
        panel_light(cell, HAL_STEADY(WATER));
}

void panel_sea(const Sea *sea, uint32_t hull)
{
    for (unsigned cell = 0; cell < CELLS; cell++) {
        uint32_t colour = sea->ship[cell] == NONE ? WATER : hull;
        if (sea->mark[cell] != UNTRIED)
            colour = sea->mark[cell] == MISS ? GREEN : RED;
        panel_light(cell, HAL_STEADY(colour));
    }
}
