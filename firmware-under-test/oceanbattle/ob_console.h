/* The whole state of a console, and what its files ask of each other. */
#ifndef OB_CONSOLE_H
#define OB_CONSOLE_H

#include "debounce.h"
#include "ob_battle.h"
#include "ob_computer.h"
#include "ob_link.h"
#include "ob_style.h"
#include "ob_words.h"
#include "quadrature.h"

/* The screens of docs/oceanbattle.md, in the order in which they come. */
typedef enum {
    OB_SCREEN_TITLE,
    OB_SCREEN_GUEST,
    OB_SCREEN_MODE,
    OB_SCREEN_BOARD,
    OB_SCREEN_RULES,
    OB_SCREEN_METHOD,
    OB_SCREEN_LAYOUT,
    OB_SCREEN_EDITOR,
    OB_SCREEN_COMPLETE,
    OB_SCREEN_STAND_BY,
    OB_SCREEN_BATTLE,
    OB_SCREEN_REVEAL,
} ObScreen;

typedef struct {
    ObFleet ours, theirs;
    bool they_are_ready;
    unsigned picked;
    ObSelection selection;
} ObPlacing;

typedef struct {
    Debounce keys;
    Quadrature dial;
    ObFrameReader reader;
    ObLink link;
    ObRandom layouts;
    ObComputer computer;

    ObScreen screen;
    unsigned cursor;
    unsigned volume;
    ObRules rules;
    ObPlacing placing;
    ObBattle battle;
    unsigned refused; /* a cell, or OB_NO_CELL */
    ObPlayer revealed;

    /* One timer serves, since an aim, a refusal, a beat, the computer's pause and the reveal never overlap. */
    HalTime timer;
    bool needs_drawing;
    bool drawn_as_lost;
} ObConsole;

static inline bool ob_is_solo(const ObConsole *console) { return !ob_link_is_paired(&console->link); }
static inline bool ob_is_host(const ObConsole *console) { return console->link.role != OB_GUEST; }

/* ob_menus.c */
void ob_open(ObConsole *console, ObScreen screen);
const ObMenu *ob_menu(const ObConsole *console); /* NULL if the screen has none */
void ob_menu_turn(ObConsole *console, int detent);
void ob_menu_push(ObConsole *console);
void ob_title_open(ObConsole *console);
void ob_title_turn(ObConsole *console, int detent);

/* ob_placing.c */
void ob_placing_begin(ObConsole *console);
void ob_placing_choose(ObConsole *console, unsigned meaning);
void ob_placing_press(ObConsole *console, unsigned cell);
void ob_placing_hear(ObConsole *console, ObNews news);
ObVerdict ob_editor_verdict(const ObConsole *console);
void ob_editor_turn(ObConsole *console, int detent);
void ob_editor_push(ObConsole *console);

/* ob_play.c */
void ob_play_begin(ObConsole *console);
void ob_play_press(ObConsole *console, unsigned cell);
void ob_play_push(ObConsole *console);
void ob_play_timer(ObConsole *console);
void ob_play_hear(ObConsole *console, ObNews news);

/* ob_lights.c and ob_screen.c */
void ob_draw_lights(const ObConsole *console);
void ob_draw_screen(const ObConsole *console);

#endif
