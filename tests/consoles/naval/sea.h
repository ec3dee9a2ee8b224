/* One player's waters, and the rules that govern them. A cell has the number of its key on every board. */
#ifndef SEA_H
#define SEA_H

#include "hal.h"

enum { PITCH = 12, CELLS = PITCH * PITCH, SHIPS = 8, BOARDS = 4, NONE = 255 };
enum { FIRE_AGAIN, SALVO, ONE_HIT, CAN_TOUCH, ANNOUNCE, RULES };

typedef struct {
    uint8_t board;
    bool rule[RULES];
} Settings;

typedef struct {
    const char *name;
    uint8_t length;
    uint8_t boards; /* one bit for each board, smallest first */
} ShipClass;

/* What the attacker has been told of a cell. */
typedef enum { UNTRIED, MISS, HIT, WRECK } Mark;

typedef struct {
    uint8_t ship[CELLS];
    uint8_t mark[CELLS];
    bool sunk[SHIPS];
} Sea;

extern Settings settings;
extern const ShipClass SHIP_CLASS[SHIPS];

void settings_reset(void);
int board_side(void);
bool board_has(unsigned cell);
unsigned board_step(unsigned cell, int across, int down); /* NONE beyond the edge */
bool ship_in_play(unsigned ship);
unsigned fleet_size(void);
unsigned fleet_cells(void);

void sea_clear(Sea *sea);
unsigned sea_bow(const Sea *sea, unsigned ship); /* its lowest cell, or NONE if it is not placed */
unsigned sea_placed(const Sea *sea);
unsigned sea_afloat(const Sea *sea);
unsigned sea_count(const Sea *sea, Mark mark);
bool sea_cell_free(const Sea *sea, unsigned cell);
bool sea_put(Sea *sea, unsigned ship, unsigned bow, bool upright);
void sea_lift(Sea *sea, unsigned ship);
void sea_shuffle(Sea *sea);
Mark sea_strike(Sea *sea, unsigned cell); /* WRECK only for a sinking that is to be announced */

#endif
