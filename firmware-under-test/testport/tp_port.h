/* The test port's state, and what its files ask of each other. Neither boards nor products include this. */
#ifndef TP_PORT_H
#define TP_PORT_H

#include "firmware.h"
#include "quadrature.h"
#include "testport.h"
#include "tp_text.h"

enum {
    TP_VERSION = 1,
    TP_MAX_REQUEST = 256,
    TP_MIN_REPLY = 128,
    TP_MAX_REPLY = 4096,
    TP_QUEUE_SIZE = 8192,
    TP_LONGEST_PRESS = 60000,
    TP_MAX_PRESSES = 8,
    TP_MAX_CLIPS = 16,
    TP_NAME_SIZE = 32,
    TP_LINK_BUFFER = 256,
    TP_MAX_WAITING = 32,
    TP_WAITING_SIZE = 24,
};

typedef enum { TP_OK, TP_ERR_SYNTAX, TP_ERR_STATE, TP_ERR_UNSUPPORTED } TpResult;

typedef struct {
    char request[TP_MAX_REQUEST];
    size_t request_length; /* 0 outside a line */
    bool request_too_long;
    bool in_session;
    uint8_t sequence;
    size_t reply_limit;
    char reply[TP_MAX_REPLY];
    size_t reply_length;
} TpLine;

typedef struct {
    char bytes[TP_QUEUE_SIZE];
    size_t length;
    bool stamped;    /* this instant has had its `@` */
    bool overflowed; /* the queue ends in `!` */
} TpQueue;

/* Fingers on the keys and the dial. */
typedef struct {
    HalKeys held;
    struct {
        unsigned key;
        HalTime release_at;
    } presses[TP_MAX_PRESSES];
    unsigned press_count;
    unsigned dial_phase;
    int edges_left; /* negative for anticlockwise */
    HalTime edge_at;
} TpHand;

typedef struct {
    HalLook lights[HAL_MAX_LIGHTS];
    HalLook reported_lights[HAL_MAX_LIGHTS];
    unsigned dirty_from, dirty_to;
    char lines[HAL_SCREEN_ROWS][HAL_SCREEN_COLUMNS + 1];
    char reported_lines[HAL_SCREEN_ROWS][HAL_SCREEN_COLUMNS + 1];
    bool screen_dirty;
    bool cross_check_due;
} TpPanel;

typedef struct {
    bool playing;
    bool reported_playing;
    HalTime ends_at;
} TpSpeaker;

typedef struct {
    char name[TP_NAME_SIZE];
    uint32_t length;
} TpClip;

typedef struct {
    HalKeys reported_keys;
    Quadrature dial;
    bool filled;
    unsigned fill;
} TpTestMode;

typedef struct {
    HalTime at;
    size_t length;
    char actions[TP_WAITING_SIZE];
} TpWaiting;

typedef struct {
    TpWaiting waiting[TP_MAX_WAITING]; /* a ring, in order of time */
    unsigned first, count;
    bool limited;
    HalTime limit;
    uint32_t held_for;
    uint32_t longest_step;
} TpTimed;

typedef struct {
    uint32_t seed;
    bool real_clock;
    bool held;
    bool tunnel;
    bool test_mode;
} TpBoot;

/* All that a power cycle clears. */
typedef struct {
    TpBoot boot;
    bool powered;
    bool booted_by_host;
    uint32_t epoch; /* the board's milliseconds at power-on */
    HalTime now;
    HalTime firmware_wake;
    TpHand injected;
    TpHand on_switches;
    HalKeys keys;
    uint8_t arrived[TP_LINK_BUFFER];
    size_t arrived_count;
    TpQueue queue;
    TpPanel panel;
    TpSpeaker speaker;
    TpTestMode test;
    TpTimed timed;
} TpUnit;

typedef struct {
    const TestportBoard *board;
    TpLine line;
    TpClip clips[TP_MAX_CLIPS];
    unsigned clip_count;
    TpUnit unit;
} TpPort;

extern TpPort tp;

static inline bool tp_has(unsigned features) { return (tp.board->features & features) == features; }
static inline bool tp_has_store(void) { return tp.board->store_read && tp.board->store_write; }

/* tp_commands.c. A command that fails has changed and written nothing. */
TpResult tp_command(TpReader *in, TpWriter *out);

/* tp_provision.c */
TpResult tp_get(TpReader *in, TpWriter *out);
TpResult tp_set(TpReader *in, TpWriter *out);
TpResult tp_call(TpReader *in, TpWriter *out);

/* tp_actions.c */
TpResult tp_actions_check(TpReader in, HalTime at);
void tp_actions_apply(TpReader in);

/* tp_run.c */
void tp_run_boot(TpBoot boot);
void tp_run_halt(void);
HalTime tp_run_wake(void);
HalTime tp_run_catch_up(void);
void tp_run_begin_instant(HalTime now);
void tp_run_finish_instant(void);
void tp_run_until_event(HalTime until);

typedef struct {
    HalTime at, until;
    uint32_t gap, press;
    unsigned keys[TP_MAX_PRESSES], count;
} TpTyping;

void tp_run_typing(const TpTyping *typing);

/* tp_timed.c */
uint32_t tp_timer(void); /* the board's ms since power-on */
HalTime tp_timed_now(void);
void tp_timed_hold_at(HalTime limit);
TpResult tp_timed_add(TpReader actions, HalTime at);
HalTime tp_timed_wake(void);
void tp_timed_apply_due(void);

/* tp_queue.c. An event is queued whole or not at all. */
TpWriter tp_event_begin(char kind);
void tp_event_end(const TpWriter *event);
void tp_event_number(char kind, int number);
void tp_event_bytes(char kind, const uint8_t *bytes, size_t count);
void tp_queue_take(TpWriter *out);

/* tp_hand.c */
void tp_hand_press(TpHand *hand, unsigned key, uint32_t duration);
void tp_hand_let_go(TpHand *hand, unsigned key);
void tp_hand_turn(TpHand *hand, int detents);
void tp_hand_release_due(TpHand *hand);
void tp_hand_turn_due(TpHand *hand);
unsigned tp_hand_presses_after(const TpHand *hand, HalTime time);
HalTime tp_hand_wake(const TpHand *hand);
void tp_hand_add_keys(const TpHand *hand, HalKeys *keys);

/* tp_inputs.c */
void tp_switch_keys(HalKeys *keys);
unsigned tp_switch_dial(void);
void tp_link_arrive(const uint8_t *bytes, size_t count);

/* tp_panel.c */
void tp_panel_blank(void);
void tp_panel_report(void);

/* tp_speaker.c */
bool tp_clip_install(const TpClip *clip);
void tp_speaker_report(void);

/* tp_test_mode.c */
void tp_test_mode_init(void);
HalTime tp_test_mode_step(void);
void tp_test_mode_fill(unsigned pattern);

#endif
