/* The cable. A frame is SYNC, type, size, body, checksum; both ends are the same machine, so structs go raw. */
#include "console.h"

enum { SYNC = 0xA5, HEADER = 3, MAX_BODY = CELLS / 2 };
static uint8_t inbox[HEADER + MAX_BODY + 1];
static size_t filled;

static void copy(void *to, const void *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)to)[i] = ((const uint8_t *)from)[i];
}

static uint8_t checksum(const uint8_t *bytes, size_t size)
{
    uint8_t sum = 0;
    while (size--)
        sum = sum * 31 + *bytes++;
    return sum;
}

void link_reset(void) { filled = 0; }

void link_send(int type, const void *body, size_t size)
{
    uint8_t frame[sizeof inbox] = {SYNC, type, size};
    copy(frame + HEADER, body, size);
    frame[HEADER + size] = checksum(frame, HEADER + size);
    hal_link_write(frame, HEADER + size + 1);
}

void link_send_pace(void)
{
    Pace pace = own_pace();
    link_send(MSG_PACE, &pace, sizeof pace);
}

void link_send_fleet(void)
{
    uint8_t packed[MAX_BODY];
    for (int i = 0; i < MAX_BODY; i++)
        packed[i] = game.mine.ship[2 * i] | game.mine.ship[2 * i + 1] << 4;
    link_send_pace();
    link_send(MSG_FLEET, packed, sizeof packed);
}

static void on_claim(const uint8_t *body)
{
    uint32_t ticket;
    copy(&ticket, body, sizeof ticket);
    if (con.host && ticket < con.ticket)
        return;
    if (con.host && ticket == con.ticket) {
        go_title();
        notice("DEAD HEAT. PRESS AGAIN", "");
        return;
    }
    con.host = false;
    con.linked = true;
    enter(GUEST_WAIT);
    link_send(MSG_JOIN, NULL, 0);
}

static void on_game_message(int type, const uint8_t *body)
{
    if (type == MSG_LEAVE) {
        go_title();
    } else if (type == MSG_PACE) {
        copy(&con.their_pace, body, sizeof(Pace));
    } else if (type == MSG_SETUP && body[0] < BOARDS) {
        copy(&setup, body, sizeof setup);
        place_begin();
    } else if (type == MSG_FLEET) {
        for (int cell = 0; cell < CELLS; cell++)
            game.theirs.ship[cell] = (body[cell / 2] >> cell % 2 * 4 & 15) % (SHIPS + 1);
        game.their_fleet_in = true;
    } else if (type == MSG_VOLLEY) {
        copy(&game.incoming, body, sizeof(Volley));
        game.volley_waiting = game.incoming.count <= SHIPS;
        for (int i = 0; i < SHIPS; i++)
            game.volley_waiting &= game.incoming.cell[i] < CELLS;
    }
}

static void on_message(int type, const uint8_t *body)
{
    if (con.solo)
        return;
    if (type == MSG_CLAIM) {
        on_claim(body);
    } else if (type == MSG_JOIN) {
        con.linked = con.host;
    } else if (type == MSG_HELLO && con.host && con.phase < GUEST_WAIT) {
        /* A latecomer can still join while the questions are being asked. */
        link_send(MSG_CLAIM, &con.ticket, sizeof con.ticket);
    } else if (type == MSG_HELLO && con.linked) {
        go_title();
        notice("?OTHER CONSOLE RESTARTED", "");
    } else if (con.linked) {
        on_game_message(type, body);
    }
}

void link_poll(void)
{
    for (uint8_t byte; hal_link_read(&byte, 1);) {
        if (!filled && byte != SYNC)
            continue;
        inbox[filled++] = byte;
        if (filled < HEADER)
            continue;
        if (inbox[2] > MAX_BODY) {
            filled = 0;
        } else if (filled == HEADER + inbox[2] + 1u) {
            if (byte == checksum(inbox, filled - 1))
                on_message(inbox[1], inbox + HEADER);
            filled = 0;
        }
    }
}
