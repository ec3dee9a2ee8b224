/* GET, SET and CALL: what a factory gives a unit. The board does the work, and may leave any of it out. */
#include "tp_port.h"

/* Reads the rest of the request as one escaped text. */
static void read_text(TpReader *in, char *text, size_t capacity)
{
    size_t length = 0;
    tp_expect(in, ' ');
    while (!tp_at_end(in) && !in->failed) {
        char character = tp_accept(in, '%') ? (char)tp_read_hex(in, 2) : tp_read_char(in);
        if (!character || length + 1 == capacity)
            in->failed = true;
        else
            text[length++] = character;
    }
    text[length] = '\0';
}

static TpResult answer(TpWriter *out, char *text)
{
    TpWriter whole = *out;
    text[TESTPORT_TEXT_SIZE - 1] = '\0';
    tp_put(&whole, "OK ");
    tp_put_escaped(&whole, text);
    if (whole.overflowed)
        return TP_ERR_STATE;
    *out = whole;
    return TP_OK;
}

TpResult tp_get(TpReader *in, TpWriter *out)
{
    char name[TP_NAME_SIZE], text[TESTPORT_TEXT_SIZE] = "";
    tp_expect(in, ' ');
    tp_read_name(in, name, sizeof name);
    if (in->failed || !tp_at_end(in))
        return TP_ERR_SYNTAX;
    if (!tp_has_store())
        return TP_ERR_UNSUPPORTED;
    tp.board->store_read(name, text);
    return answer(out, text);
}

TpResult tp_set(TpReader *in, TpWriter *out)
{
    char name[TP_NAME_SIZE], text[TESTPORT_TEXT_SIZE];
    tp_expect(in, ' ');
    tp_read_name(in, name, sizeof name);
    read_text(in, text, sizeof text);
    if (in->failed)
        return TP_ERR_SYNTAX;
    if (!tp_has_store())
        return TP_ERR_UNSUPPORTED;
    if (!tp.board->store_write(name, text))
        return TP_ERR_STATE;
    tp_put(out, "OK");
    return TP_OK;
}

TpResult tp_call(TpReader *in, TpWriter *out)
{
    char command[TESTPORT_TEXT_SIZE], reply[TESTPORT_TEXT_SIZE] = "";
    read_text(in, command, sizeof command);
    if (in->failed)
        return TP_ERR_SYNTAX;
    if (!tp.board->call)
        return TP_ERR_UNSUPPORTED;
    return tp.board->call(command, reply) ? answer(out, reply) : TP_ERR_SYNTAX;
}
