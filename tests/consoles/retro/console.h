/* The console's state, and what its parts ask of each other. */
#ifndef CONSOLE_H
#define CONSOLE_H

#include "sea.h"

enum { DIAL_KEY = 144, MAX_VOLUME = 5, LINGER_MS = 4000, REVEAL_MS = 4000 };
typedef enum {
    TITLE, ASK_PLAYERS, ASK_BOARD, ASK_CHANGE, ASK_RULE, GUEST_WAIT,
    ASK_METHOD, AUTO, EDIT, STAND_BY, TURN, LAUNCH, IMPACT, OVER
} Phase;
/* The first three share their numbers with Result. */
enum { CLIP_MISS, CLIP_HIT, CLIP_SINK, CLIP_LAUNCH, PACED_CLIPS };
enum { MSG_HELLO, MSG_CLAIM, MSG_JOIN, MSG_LEAVE, MSG_PACE, MSG_SETUP, MSG_FLEET, MSG_VOLLEY };

typedef struct {
    uint32_t ms[PACED_CLIPS];
} Pace;

typedef struct {
    Pace pace;
    uint8_t count, cell[SHIPS];
} Volley;

typedef struct {
    Sea mine, theirs;
    bool their_fleet_in, my_turn, showing_mine, volley_waiting;
    bool marked[CELLS]; /* the ship being drawn, and later the shots called */
    int aim, flash, shot;
    HalTime aim_until, flash_until;
    Volley volley, incoming;
    Result result;
} Game;

typedef struct {
    Phase phase;
    HalTime due; /* when the phase moves on by itself */
    int cursor, question, volume;
    bool host, solo, linked;
    uint32_t ticket; /* settles two claims that cross on the wire */
    Pace their_pace;
    char notice[HAL_SCREEN_COLUMNS + 1];
    HalTime notice_until;
} Console;

typedef struct {
    const char *text;
    unsigned rule;
} Question;

extern Console con;
extern Game game;
extern const Question questions[];

void enter(Phase phase);
void notice(const char *first, const char *second);
void play(const char *clip);
void play_paced(int clip);
Pace own_pace(void);
void turn_volume(int detents);

void go_title(void);
int menu_length(void);
void wizard_press(void);

void place_begin(void);
void place_cell(int cell);
void place_press(void);
void clear_marks(void);
int count_marks(void);
int listed_ship(int item);
const char *selection_fault(void);

void battle_poll(void);
void battle_cell(int cell);
int shots_allowed(void);

void link_reset(void);
void link_poll(void);
void link_send(int type, const void *body, size_t size);
void link_send_pace(void);
void link_send_fleet(void);

HalTime draw_screen(void);
void draw_lights(void);

#endif
