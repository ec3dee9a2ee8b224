/* What the scenes share: the clock, the speaker, the screen, the lights and the lists. */
#ifndef TOY_H
#define TOY_H

#include "sea.h"

/* One part of the game. Any handler but `draw` may be missing. */
typedef struct {
    void (*tick)(void);
    void (*draw)(void);
    void (*key)(int cell); /* NOWHERE for a key beside the board */
    void (*turn)(int detents);
    void (*push)(void);
} Scene;

/* main.c */
void go(const Scene *scene);
/* True once the time has come. Until then it books a wake-up. */
bool due(HalTime time);

/* sound.c */
enum { VOLUME_MAX = 5 };
extern int volume;
void sound_reset(void);
/* Plays a clip, and returns how long its animation lasts: the clip's length, or the quick beat when muted. */
uint32_t sound_show(const char *clip, uint32_t beat);
/* A small noise, which never cuts a show short. */
void sound_blip(const char *clip);
void volume_turn(int detents);

/* panel.c */
#define WHITE 0xFFFFFF
#define RED 0xFF0000
#define YELLOW 0xFFD000
#define DIM_GREEN 0x003000
#define DIM_BLUE 0x000428
#define PINK 0xFF20A0
#define PURPLE 0x7000FF
#define TEAL 0x00A0C0
#define ORANGE 0xFF5000
extern HalLook lights[CELLS];
void panel_clear(void);
void panel_flush(void);
void say(int row, const char *text);
void say_more(int row, const char *text);
void say_number(int row, unsigned number);
void say_volume(int row);
int cell_of_key(int key);
void paint(int cell, HalLook look);
void paint_sea(const Sea *sea, bool with_ships);
HalLook sea_look(const Sea *sea, int cell, bool with_ships);

/* menu.c */
void list_turn(int *cursor, int count, int detents);
/* Starts the line of an item in a scrolling list. Returns its row, or -1, which `say` ignores, if out of sight. */
int list_row(int item, int cursor, int count, int top, int height);
void list_draw(const char *const *items, int cursor, int count, int top, int height);
/* A pop-up takes over the dial and the lower screen, until it is answered or the scene changes. */
extern const Scene *popup;
void popup_ask(const char *question, const char *yes, const char *no, bool yes_first, void (*on_yes)(void));
void popup_volume(void);

/* show.c */
void show_duck(void);
void show_bubbles(void (*then)(void));
void show_rings(const char *line, void (*then)(void));

/* The ways into the scenes. */
void title_begin(const char *note);
void title_ask_to_leave(void);
void host_begin(void);
void guest_begin(void);
void dock_begin(void);
void battle_begin(void);
void finale_begin(bool won);

/* battle.c */
extern Sea ours, theirs;

#endif
