/* The console's state, and what its parts offer each other. */
#ifndef GAME_H
#define GAME_H
#include "hal.h"

enum { SIDE = 12, CELLS = 144, DIAL_KEY = 144, SHIPS = 8, BOARDS = 4, RULES = 5, MAX_VOLUME = 10, NONE = -1 };
enum { ME, THEM };
enum { AGAIN = 1, SALVO = 2, ONE_HIT = 4, TOUCH = 8, ANNOUNCE = 16, CLASSIC = TOUCH | ANNOUNCE };
enum { UNTRIED, MISS, HIT };
enum { MSG_FREE = 1, MSG_CLAIM, MSG_JOIN, MSG_START, MSG_FLEET, MSG_SHOTS, MSG_BEAT };
typedef enum {
    LOGO, TITLE, GUEST, MAIN, SETTINGS, RULE_MENU, VOLUME, BOARD_MENU,
    METHOD, AUTO, MANUAL, STAND_BY, TURN, LAUNCH, RESULT, OVER
} Phase;

typedef struct {
    uint8_t at[CELLS];   /* ship number + 1, or 0 for water */
    uint8_t mark[CELLS]; /* the shots taken at this fleet */
    uint8_t sunk;        /* one bit a ship */
} Fleet;

typedef struct {
    Phase phase;
    HalTime timer, notice_until;
    const char *notice;
    uint32_t random, ticket;
    int cursor, frame, volume, board, rules;
    bool host, peer, solo, their_fleet_in;
    Fleet fleet[2];
    int ship; /* the one in hand, or NONE when all are placed */
    bool picked[CELLS];
    int shooter, aim, flash, calls, shown, hits, outcome, sank;
    uint8_t call[SHIPS];
    bool lit[CELLS];  /* the squares of the result on show */
    bool lead[CELLS]; /* hits that the computer has yet to follow up */
    int beats, their_beats;
} Game;
extern Game g;

/* main.c */
void enter(Phase phase);
void notify(const char *text, uint32_t length);
uint32_t play(const char *clip, uint32_t muted_length);
int roll(int limit);
/* fleet.c */
extern const char *const SHIP_NAME[SHIPS];
extern const uint8_t SHIP_LENGTH[SHIPS];
int board_side(void);
bool inside(int row, int column);
bool on_board(int cell);
bool in_play(int ship);
int afloat(const Fleet *fleet);
bool crowded(const Fleet *fleet, int cell);
void fleet_shuffle(Fleet *fleet);
/* link.c */
void link_reset(void);
void link_send(int type, const uint8_t *data, int count);
void link_poll(void);
/* menu.c */
void go_title(void);
int menu_size(void);
void menu_turn(int detent);
void menu_press(void);
void menu_message(int type, const uint8_t *data, int count);
/* place.c */
void place_begin(void);
const char *place_fault(void);
void place_pick(int direction);
void place_cell(int cell);
void place_press(void);
void place_receive(const uint8_t *data);
/* battle.c */
void battle_begin(void);
int volley_size(void);
bool called(int cell);
void battle_key(int key);
void battle_timer(void);
void battle_message(int type, const uint8_t *data, int count);
/* computer.c */
int computer_choose(void);
void computer_learn(int cell, int sunk_length);
/* lights.c and screen.c */
void draw_lights(void);
void draw_screen(void);
#endif
