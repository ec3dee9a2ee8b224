/* The talking console's whole state, and the parts that work on it. docs/advanced-mission.md names the states. */
#ifndef AM_CONSOLE_H
#define AM_CONSOLE_H

#include "am_computer.h"
#include "am_script.h"
#include "debounce.h"

/* The keys of one keypad. A ship's key has the ship's number. */
enum {
    AM_KEY_RECON_1 = AM_ARMED_SHIPS,
    AM_KEY_GUN = AM_KEY_RECON_1 + AM_PLANES,
    AM_KEY_1,
    AM_KEY_CANCEL = AM_KEY_1 + AM_COLUMNS,
    AM_KEY_SCAN,
    AM_KEY_A,
    AM_KEY_FIRE = AM_KEY_A + AM_ROWS,
    AM_KEY_REPEAT,
    AM_KEYPAD_KEYS,
};

enum { AM_PLAYER_1, AM_PLAYER_2, AM_MAX_PLAYERS };

/* Whether the key is one of the `count` that start at `first`. */
static inline bool am_key_among(unsigned key, unsigned first, unsigned count) { return key - first < count; }

typedef enum {
    AM_OFF,
    AM_PLAYERS, AM_SKILL, AM_MISSION, AM_FLEET, AM_SHIP, AM_PLANE,
    AM_ORDERS, AM_SCANNER, AM_PATTERN, AM_TARGET, AM_CONFIRM, AM_SURVEY, AM_SWEEP,
    AM_OVER,
    AM_STATES,
} AmState;

typedef enum { AM_CLASSIC, AM_SALVO, AM_BONUS, AM_ADVANCED, AM_MISSIONS } AmMission;

enum { AM_ENTRY_KEYS = 4 };
typedef struct {
    uint8_t keys[AM_ENTRY_KEYS];
    unsigned length; /* counts the keys that did not fit, too */
} AmEntry;

/* All that switching off loses. */
typedef struct {
    AmState state;
    AmEntry entry;
    bool solo;
    AmSkill skill;
    AmMission mission;
    uint8_t player;  /* whose fleet or turn it is */
    uint8_t placing; /* the ship or plane that is asked for */
    unsigned orders_left;
    AmOrder order;
    AmSide sides[AM_MAX_PLAYERS];
} AmGame;

/* The longest announcement has 76 sounds: a miss, and then the computer sinks a whole fleet in one Bonus turn. */
enum { AM_MAX_SOUNDS = 76 };
typedef struct {
    AmSound sounds[AM_MAX_SOUNDS];
    unsigned count;
    unsigned started;
    bool sounding;
    HalTime next_at;
} AmVoice;

typedef struct {
    HalTime since;
    unsigned reminders;
} AmIdle;

typedef struct {
    Debounce debounce;
    AmRandom random;
    AmVoice voice;
    AmIdle idle;
    AmGame game;
} AmConsole;

extern AmConsole am;

static inline AmSide *am_own_side(void) { return &am.game.sides[am.game.player]; }
static inline AmFleet *am_own_fleet(void) { return &am_own_side()->fleet; }
static inline AmFleet *am_enemy_fleet(void) { return &am.game.sides[!am.game.player].fleet; }
static inline bool am_computer_has_turn(void) { return am.game.solo && am.game.player == AM_PLAYER_2; }

/* am_voice.c. Sounds added since the last run make one announcement, which replaces the one before. */
#define AM_ANNOUNCE(...) am_voice_add((AmSound){.id = __VA_ARGS__})
void am_voice_add(AmSound sound);
void am_voice_repeat(void);
void am_voice_run(void);
HalTime am_voice_wake(void);

/* am_power.c */
void am_power_toggle(void);
void am_idle_restart(void);
void am_idle_run(void);
HalTime am_idle_wake(void);

/* am_keypad.c */
void am_keypad_press(unsigned keypad, unsigned key);

/* am_entry.c. Adding ignores all but letters and numbers. Reading fails unless the entry is exactly `count` cells. */
void am_entry_add(unsigned key);
bool am_entry_read(AmCell *cells, unsigned count);
void am_entry_refuse(void);

/* am_prompt.c. Entering a state, even the present one, empties the entry and says the prompt. */
void am_enter(AmState state);
void am_enter_silently(AmState state);
void am_prompt(void);

/* What a key does in each state: am_setup.c, then am_command.c. */
void am_key_in_players(unsigned key);
void am_key_in_skill(unsigned key);
void am_key_in_mission(unsigned key);
void am_key_in_fleet(unsigned key);
void am_key_in_ship(unsigned key);
void am_key_in_plane(unsigned key);

void am_key_in_orders(unsigned key);
void am_key_in_scanner(unsigned key);
void am_key_in_pattern(unsigned key);
void am_key_in_target(unsigned key);
void am_key_in_confirm(unsigned key);
void am_key_in_survey(unsigned key);
void am_key_in_sweep(unsigned key);

/* am_battle.c. Carrying out the game's order includes any turn of the computer's that follows. */
void am_battle_begin(void);
void am_battle_announce_armed(AmOrderKind weapon);
void am_battle_carry_out(void);

/* am_result.c. Applies an allowed order and tells its result. True for a plain shot that hit. */
bool am_result_of(AmOrder order);

#endif
