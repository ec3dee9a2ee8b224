/* The conversation with the players, from the first question to the last shot. */
#ifndef GAME_H
#define GAME_H

/* One player's panel. The first four keys have the numbers of their ships. */
enum {
    KEY_RECON_1 = 4, KEY_RECON_2, KEY_GUN, KEY_1, KEY_CANCEL = 21, KEY_SCAN, KEY_A, KEY_FIRE = 33, KEY_REPEAT,
    PANEL_KEYS
};

void game_start(void);
/* Sides are 0 and 1. */
void game_key(int side, int key);
void game_remind(void);

#endif
