/* Lines, checks and sequence numbers: each request is carried out at most once. */
#include "crc32.h"
#include "tp_port.h"

enum {
    HEAD_LENGTH = sizeof ">00 " - 1,
    CHECK_DIGITS = 8,
    CHECK_LENGTH = 1 + CHECK_DIGITS,
    TAIL_LENGTH = CHECK_LENGTH + 1,
    REFUSAL_SIZE = 32,
};

static const char *const ERRORS[] = {
    [TP_ERR_SYNTAX] = "ERR syntax",
    [TP_ERR_STATE] = "ERR state",
    [TP_ERR_UNSUPPORTED] = "ERR unsupported",
};

TpPort tp;

void testport_init(const TestportBoard *board)
{
    tp = (TpPort){0};
    tp.board = board;
    tp.line.reply_limit = TP_MIN_REPLY;
}

static TpWriter begin_reply(char *buffer, size_t size, uint8_t sequence)
{
    TpWriter out = {buffer, buffer + size - TAIL_LENGTH, false};
    tp_put_char(&out, '<');
    tp_put_hex(&out, sequence, 2);
    tp_put_char(&out, ' ');
    return out;
}

static size_t send_reply(char *buffer, TpWriter *out)
{
    uint32_t check = crc32_of(buffer, (size_t)(out->next - buffer));
    out->end += TAIL_LENGTH;
    tp_put_char(out, '*');
    tp_put_hex(out, check, CHECK_DIGITS);
    tp_put_char(out, '\n');
    size_t length = (size_t)(out->next - buffer);
    tp.board->reply(buffer, length);
    return length;
}

/* Answers without disturbing the last reply, which the host may yet ask for again. */
static void refuse(uint8_t sequence, const char *body)
{
    char buffer[REFUSAL_SIZE];
    TpWriter out = begin_reply(buffer, sizeof buffer, sequence);
    tp_put(&out, body);
    send_reply(buffer, &out);
}

static void carry_out(uint8_t sequence, TpReader body)
{
    TpLine *line = &tp.line;
    TpWriter out = begin_reply(line->reply, line->reply_limit, sequence);
    TpResult result = tp_command(&body, &out);
    if (result != TP_OK)
        tp_put(&out, ERRORS[result]);
    line->sequence = sequence;
    line->reply_length = send_reply(line->reply, &out);
}

static bool passes_check(const char *request, size_t length)
{
    if (length < HEAD_LENGTH + CHECK_LENGTH)
        return false;
    TpReader tail = {request + length - CHECK_LENGTH, request + length, false};
    tp_expect(&tail, '*');
    uint32_t check = tp_read_hex(&tail, CHECK_DIGITS);
    return !tail.failed && check == crc32_of(request, length - CHECK_LENGTH);
}

static bool is_hello(TpReader body) { return tp_accept_word(&body, "HELLO"); }

static void answer(const char *request, size_t length)
{
    TpLine *line = &tp.line;
    if (request[length - 1] == '\r')
        length--;
    if (line->request_too_long || !passes_check(request, length)) {
        refuse(0, "NAK");
        return;
    }
    TpReader in = {request + 1, request + length - CHECK_LENGTH, false};
    uint8_t sequence = (uint8_t)tp_read_hex(&in, 2);
    tp_expect(&in, ' ');
    if (in.failed)
        refuse(0, "NAK");
    else if (is_hello(in) || (line->in_session && sequence == (uint8_t)(line->sequence + 1)))
        carry_out(sequence, in);
    else if (!line->in_session)
        refuse(sequence, "ERR session");
    else if (sequence == line->sequence)
        tp.board->reply(line->reply, line->reply_length);
    else
        refuse(sequence, "ERR sequence");
}

void testport_receive(const uint8_t *bytes, size_t count)
{
    TpLine *line = &tp.line;
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] == '>') {
            line->request_length = 0;
            line->request_too_long = false;
        } else if (!line->request_length) {
            continue;
        }
        if (bytes[i] == '\n') {
            answer(line->request, line->request_length);
            line->request_length = 0;
        } else if (line->request_length < TP_MAX_REQUEST - 1) {
            line->request[line->request_length++] = (char)bytes[i];
        } else {
            line->request_too_long = true;
        }
    }
}
