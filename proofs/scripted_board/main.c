/* A board whose "real" clock is a proof's, so that a busy host can be played out exactly and quickly.
 * A line "+MS" lets the firmware run up to that time. A line "=MS" moves the clock there with the firmware held up. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "testport.h"

static uint32_t now;

static uint32_t milliseconds(void) { return now; }

static void reply(const char *bytes, size_t count)
{
    fwrite(bytes, 1, count, stdout);
    fflush(stdout);
}

int main(void)
{
    static const TestportBoard board = {.features = TESTPORT_ALL_FEATURES, .reply = reply, .milliseconds = milliseconds};
    testport_init(&board);
    for (char line[512]; fgets(line, sizeof line, stdin);) {
        uint32_t end = (uint32_t)strtoul(line + 1, NULL, 10);
        if (*line == '+')
            for (uint32_t idle; (idle = testport_poll()) < end - now;)
                now += idle;
        if (*line == '+' || *line == '=')
            now = end;
        else
            testport_receive((const uint8_t *)line, strlen(line));
    }
}
