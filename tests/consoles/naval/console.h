/* What the pages of the game share. */
#ifndef CONSOLE_H
#define CONSOLE_H

#include "link.h"
#include "sea.h"

/* One stage of the game. Any handler but `draw` may be absent. */
typedef struct {
    void (*key)(unsigned cell);
    void (*push)(void);
    void (*turn)(int detent);
    void (*timer)(void);
    void (*hear)(const Message *message);
    void (*draw)(void);
} Page;

typedef enum { UNSETTLED, SOLO, HOST, GUEST } Role;

typedef struct {
    const Page *page;
    HalTime timer; /* the page's only timer */
    Role role;
    bool linked;  /* the other console has joined */
    bool engaged; /* the settings are locked */
    Sea mine, theirs;
} Console;

extern Console console;

void console_open(const Page *page);
void console_after(uint32_t delay);
void console_tell(Message message); /* sends, unless the game is solo */

void title_open(const char *notice);
bool title_hear(const Message *message); /* true if the message was about who hosts */
void form_open(void);
void form_start_game(void);
void form_hear_setup(const Message *message);
void berth_open(void);
void battle_open(void);
void debrief_open(bool won, unsigned last_ship);

#endif
