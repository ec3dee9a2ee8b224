/* A board whose "real" clock is a test's, so that a busy host can be played out exactly and quickly.
 * A line "+MS" lets the firmware run up to that time. A line "=MS" moves the clock there with the firmware held up.
 * A line "KN" opens or closes the switch of key N, and "WN" puts the dial's two switches in state N. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "testport.h"

static uint32_t now;
static HalKeys switches;
static unsigned dial;

static uint32_t milliseconds(void) { return now; }

static void read_keys(HalKeys *closed) { *closed = switches; }
static unsigned read_dial(void) { return dial; }

static void reply(const char *bytes, size_t count)
{
    fwrite(bytes, 1, count, stdout);
    fflush(stdout);
}

int main(void)
{
    static const TestportBoard board = {
        .features = TESTPORT_ALL_FEATURES,
        .reply = reply,
        .milliseconds = milliseconds,
        .read_keys = read_keys,
        .read_dial = read_dial,
    };
    testport_init(&board);
    for (char line[512]; fgets(line, sizeof line, stdin);) {
        uint32_t end = (uint32_t)strtoul(line + 1, NULL, 10);
        if (*line == '+')
            for (uint32_t idle; (idle = testport_poll()) < end - now;)
                now += idle;
        if (*line == '+' || *line == '=')
            now = end;
        else if (*line == 'K')
            switches.words[end / 32] ^= 1u << end % 32;
        else if (*line == 'W')
            dial = end;
        else
            testport_receive((const uint8_t *)line, strlen(line));
        if (*line == 'K' || *line == 'W')
            testport_poll();
    }
}
