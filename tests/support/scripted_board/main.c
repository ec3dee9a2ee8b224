/* A board whose "real" clock is a test's, so that a busy host can be played out exactly and quickly.
 *
 *   +MS    lets the firmware run up to that time
 *   =MS    moves the clock there, with the firmware held up
 *   KN     opens or closes the switch of key N
 *   WN     puts the dial's two switches in state N
 *   LHEX   these bytes arrive on the wire; it answers with a line of those that it has sent since
 *
 * Any other line is for the test port. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "testport.h"

static uint32_t now, blocked;
static HalKeys switches;
static unsigned dial;
static uint8_t arrived[1024];
static size_t arrived_count;
static char sent[4096];

/* For a firmware that is edited to block. */
void block_for(unsigned duration) { blocked += duration; }

static uint32_t milliseconds(void) { return now + blocked; }
static void read_keys(HalKeys *closed) { *closed = switches; }
static unsigned read_dial(void) { return dial; }

static void reply(const char *bytes, size_t count)
{
    fwrite(bytes, 1, count, stdout);
    fflush(stdout);
}

static size_t link_read(uint8_t *bytes, size_t capacity)
{
    size_t count = arrived_count < capacity ? arrived_count : capacity;
    memcpy(bytes, arrived, count);
    memmove(arrived, arrived + count, arrived_count -= count);
    return count;
}

static void link_write(const uint8_t *bytes, size_t count)
{
    for (size_t i = 0, at = strlen(sent); i < count && at + 3 < sizeof sent; i++)
        at += (size_t)sprintf(sent + at, "%02X", bytes[i]);
}

static void exchange(const char *hex)
{
    for (; arrived_count < sizeof arrived && sscanf(hex, "%2hhx", &arrived[arrived_count]) == 1; hex += 2)
        arrived_count++;
    testport_poll();
    reply(sent, strlen(strcat(sent, "\n")));
    *sent = 0;
}

int main(void)
{
    static const TestportBoard board = {
        .features = BOARD_FEATURES,
        .reply = reply,
        .milliseconds = milliseconds,
        .read_keys = read_keys,
        .read_dial = read_dial,
        .link_read = link_read,
        .link_write = link_write,
    };
    testport_init(&board);
    for (char line[8192]; fgets(line, sizeof line, stdin);) {
        uint32_t number = (uint32_t)strtoul(line + 1, NULL, 10);
        switch (*line) {
        case '+':
            for (uint32_t idle; (idle = testport_poll()) < number - now;)
                now += idle;
            now = number;
            break;
        case '=':
            now = number;
            break;
        case 'K':
            switches.words[number / 32] ^= 1u << number % 32;
            testport_poll();
            break;
        case 'W':
            dial = number;
            testport_poll();
            break;
        case 'L':
            exchange(line + 1);
            break;
        default:
            testport_receive((const uint8_t *)line, strlen(line));
        }
    }
}
