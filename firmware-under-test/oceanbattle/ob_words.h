/* All that the screen can say. In a text, `$` stands for a name and `#` for a number. */
#ifndef OB_WORDS_H
#define OB_WORDS_H

#include "ob_fleet.h"

typedef struct {
    const char *title, *start, *volume, *waiting;
    const char *choose_mode, *choose_board, *choose_rules;
    const char *cursor, *no_cursor, *greyed, *switch_on, *switch_off;
    const char *place, *ship, *verdicts[OB_LEGAL + 1], *stand_by;
    const char *your_shots, *your_fleet, *their_fleet, *shots_left, *already_fired, *you_sank, *they_sank;
    const char *won, *lost, *link_lost;
    const char *ship_names[OB_MAX_SHIPS];
} ObTexts;

/* What an item of a menu means. In the board menu it is a size, and in the rules menu OB_START or an ObSwitch. */
enum { OB_START, OB_DUEL, OB_SOLO, OB_AUTO, OB_MANUAL, OB_OK, OB_SHUFFLE, OB_READY, OB_NEW_GAME, OB_BACK_TO_TITLE };

enum { OB_LONGEST_MENU = 6 };

/* Items are listed from top to bottom. */
typedef struct {
    unsigned count;
    struct {
        unsigned meaning;
        const char *label;
    } items[OB_LONGEST_MENU];
} ObMenu;

typedef struct {
    ObMenu mode, mode_alone, board, rules, placing, layout, complete, end;
} ObMenus;

extern const ObTexts OB_TEXTS;
extern const ObMenus OB_MENUS;

#endif
