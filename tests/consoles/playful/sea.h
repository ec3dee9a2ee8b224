/* The rules of the game, with no lights, sounds or clocks. A cell is row * 12 + column, from the board's corner. */
#ifndef SEA_H
#define SEA_H

#include "hal.h"

enum { GRID = 12, CELLS = GRID * GRID, SHIPS = 8, BOARDS = 4, NOWHERE = 255 };
enum { RULE_AGAIN = 1, RULE_SALVO = 2, RULE_ONE_HIT = 4, RULE_TOUCH = 8, RULE_ANNOUNCE = 16 };
enum { CLASSIC_BOARD = 2, CLASSIC_RULES = RULE_TOUCH | RULE_ANNOUNCE };
enum { UNTRIED, MISSED, STRUCK };

typedef struct {
    const char *name, *shout;
    uint8_t length, boards; /* one bit for each board that it sails on */
} ShipKind;

typedef struct {
    uint8_t bow[SHIPS];    /* NOWHERE while out of the water */
    uint8_t stride[SHIPS]; /* 1 across, GRID down */
} Fleet;

typedef struct {
    Fleet fleet;
    uint8_t marks[CELLS];
    bool sunk[SHIPS];
} Sea;

typedef struct {
    uint8_t board, rules;
} Options;

extern const ShipKind KINDS[SHIPS];
extern Options options;

static inline bool rule(unsigned which) { return options.rules & which; }
static inline int board_side(void) { return 6 + 2 * options.board; }
static inline bool in_play(int ship) { return KINDS[ship].boards >> options.board & 1; }
static inline bool on_board(int cell) { return cell / GRID < board_side() && cell % GRID < board_side(); }

void dice_stir(uint32_t salt);
uint32_t dice_roll(uint32_t sides);

/* The cell so many rows and columns away, or NOWHERE past the edge. */
int cell_beside(int cell, int rows, int columns);

void fleet_clear(Fleet *fleet);
int fleet_ship_at(const Fleet *fleet, int cell);
bool fleet_crowds(const Fleet *fleet, int cell);
void fleet_shuffle(Fleet *fleet);

int sea_afloat(const Sea *sea);
int sea_untried(const Sea *sea);
/* Returns the ship that this shot sank, or NOWHERE. */
int sea_strike(Sea *sea, int cell);

#endif
