/* The test port (docs/test-port.md) as a board sees it. A board fills in a TestportBoard, calls
 * testport_init(), and then calls testport_receive() and testport_poll() from its main loop. */
#ifndef TESTPORT_H
#define TESTPORT_H

#include "hal.h"

enum {
    TESTPORT_VIRTUAL = 1 << 0,
    TESTPORT_REAL = 1 << 1,
    TESTPORT_SEED = 1 << 2,
    TESTPORT_CLIPS = 1 << 3,
    TESTPORT_TUNNEL = 1 << 4,
    TESTPORT_TEST = 1 << 5,
    TESTPORT_SWITCHES = 1 << 6,
    TESTPORT_ALL_FEATURES = (1 << 7) - 1,
};

/* Of a stored value, a maker's command or its reply, with the final zero. */
enum { TESTPORT_TEXT_SIZE = 65 };

typedef struct {
    unsigned features;
    /* Sends one whole reply to the host. */
    void (*reply)(const char *bytes, size_t count);
    /* A free-running count of milliseconds, which may wrap. TESTPORT_REAL needs it. */
    uint32_t (*milliseconds)(void);

    /* The board's drivers. Leave out those that it lacks. */
    void (*feed_watchdog)(void);
    void (*read_keys)(HalKeys *closed); /* adds the closed switches */
    unsigned (*read_dial)(void);
    void (*set_light)(unsigned light, HalLook look);
    void (*set_line)(unsigned row, const char *text);
    void (*fill_screen)(unsigned pattern);
    void (*play)(const char *clip, unsigned volume, const char *text); /* text is NULL but for speech */
    void (*stop)(void);
    size_t (*link_read)(uint8_t *bytes, size_t capacity);
    void (*link_write)(const uint8_t *bytes, size_t count);

    /* For the factory, and optional too. The first two make the feature `store`, and the third the feature `call`. */
    void (*store_read)(const char *name, char *text); /* leaves text empty if nothing has that name */
    bool (*store_write)(const char *name, const char *text); /* to non-volatile memory; false if that failed */
    bool (*call)(const char *command, char *reply); /* false for a command that it does not know */
} TestportBoard;

void testport_init(const TestportBoard *board);

/* Starts the game on the board's own clock and wire, as a console must when no rig is attached. */
void testport_power_on(uint32_t seed);

/* Takes bytes from the host, in pieces of any size, and answers each request that they complete. */
void testport_receive(const uint8_t *bytes, size_t count);

/* On the real clock, runs the firmware. Returns the ms for which the board may sleep if no switch moves
 * and no byte arrives, or HAL_NEVER. */
uint32_t testport_poll(void);

#endif
