#include "tp_text.h"

enum { COLOUR_DIGITS = 6, LONGEST_PERIOD = 60000 };

static uint32_t fail(TpReader *in)
{
    in->failed = true;
    in->next = in->end;
    return 0;
}

static bool at_word_end(const TpReader *in) { return tp_at_end(in) || *in->next == ' '; }
static bool at_digit(const TpReader *in) { return !tp_at_end(in) && *in->next >= '0' && *in->next <= '9'; }

bool tp_at_end(const TpReader *in) { return in->next == in->end; }

bool tp_accept(TpReader *in, char wanted)
{
    if (tp_at_end(in) || *in->next != wanted)
        return false;
    in->next++;
    return true;
}

void tp_expect(TpReader *in, char wanted)
{
    if (!tp_accept(in, wanted))
        fail(in);
}

bool tp_accept_word(TpReader *in, const char *word)
{
    TpReader ahead = *in;
    while (*word)
        if (!tp_accept(&ahead, *word++))
            return false;
    if (!at_word_end(&ahead))
        return false;
    *in = ahead;
    return true;
}

char tp_read_char(TpReader *in) { return tp_at_end(in) ? (char)fail(in) : *in->next++; }

uint32_t tp_read_number(TpReader *in, uint32_t least, uint32_t most)
{
    if (!at_digit(in))
        return fail(in);
    uint64_t number = 0;
    while (at_digit(in) && number <= most)
        number = number * 10 + (unsigned)(*in->next++ - '0');
    return number < least || number > most ? fail(in) : (uint32_t)number;
}

uint32_t tp_read_hex(TpReader *in, unsigned digits)
{
    uint32_t number = 0;
    while (digits--) {
        char digit = tp_read_char(in);
        if (digit >= '0' && digit <= '9')
            number = number << 4 | (uint32_t)(digit - '0');
        else if (digit >= 'A' && digit <= 'F')
            number = number << 4 | (uint32_t)(digit - 'A' + 10);
        else
            return fail(in);
    }
    return number;
}

size_t tp_read_bytes(TpReader *in, uint8_t *bytes, size_t capacity)
{
    size_t count = 0;
    do {
        if (count == capacity)
            return fail(in);
        bytes[count++] = (uint8_t)tp_read_hex(in, 2);
    } while (!at_word_end(in));
    return count;
}

void tp_read_name(TpReader *in, char *name, size_t capacity)
{
    size_t length = 0;
    while (!at_word_end(in) && *in->next != ',') {
        char character = *in->next++;
        if (length + 1 == capacity || character <= ' ' || character > '~')
            fail(in);
        else
            name[length++] = character;
    }
    name[length] = '\0';
    if (!length)
        fail(in);
}

HalLook tp_read_look(TpReader *in)
{
    uint32_t colour = tp_read_hex(in, COLOUR_DIGITS);
    if (tp_accept(in, 'b'))
        return HAL_BLINK(colour, tp_read_number(in, 1, LONGEST_PERIOD));
    if (tp_accept(in, 'p'))
        return HAL_PULSE(colour, tp_read_number(in, 1, LONGEST_PERIOD));
    tp_expect(in, 's');
    return HAL_STEADY(colour);
}

void tp_put(TpWriter *out, const char *text)
{
    while (*text)
        tp_put_char(out, *text++);
}

void tp_put_escaped(TpWriter *out, const char *text)
{
    for (; *text; text++) {
        uint8_t byte = (uint8_t)*text;
        bool reserved = byte == '%' || byte == '|' || byte == ';' || byte == '*' || byte == '<' || byte == '>';
        if (reserved || byte < ' ' || byte > '~') {
            tp_put_char(out, '%');
            tp_put_hex(out, byte, 2);
        } else {
            tp_put_char(out, *text);
        }
    }
}

void tp_put_number(TpWriter *out, uint32_t number)
{
    if (number >= 10)
        tp_put_number(out, number / 10);
    tp_put_char(out, (char)('0' + number % 10));
}

void tp_put_hex(TpWriter *out, uint32_t number, unsigned digits)
{
    while (digits--)
        tp_put_char(out, "0123456789ABCDEF"[number >> 4 * digits & 0xF]);
}

void tp_put_look(TpWriter *out, HalLook look)
{
    tp_put_hex(out, hal_look_colour(look), COLOUR_DIGITS);
    if (hal_look_pattern(look) == HAL_PATTERN_STEADY) {
        tp_put_char(out, 's');
        return;
    }
    tp_put_char(out, hal_look_pattern(look) == HAL_PATTERN_BLINK ? 'b' : 'p');
    tp_put_number(out, hal_look_period(look));
}

bool tp_same_text(const char *a, const char *b)
{
    while (*a && *a == *b)
        a++, b++;
    return *a == *b;
}
