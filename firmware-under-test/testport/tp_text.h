/* Reading and writing the port's ASCII. */
#ifndef TP_TEXT_H
#define TP_TEXT_H

#include "hal.h"

/* A reader that fails stays failed, so a caller may read a whole form and check once. */
typedef struct {
    const char *next;
    const char *end;
    bool failed;
} TpReader;

bool tp_at_end(const TpReader *in);
bool tp_accept(TpReader *in, char wanted);
void tp_expect(TpReader *in, char wanted);
/* Takes the next word only if it is this one. */
bool tp_accept_word(TpReader *in, const char *word);
char tp_read_char(TpReader *in);
uint32_t tp_read_number(TpReader *in, uint32_t least, uint32_t most);
uint32_t tp_read_hex(TpReader *in, unsigned digits);
/* Reads pairs of hex digits, at least one, up to a space or the end. */
size_t tp_read_bytes(TpReader *in, uint8_t *bytes, size_t capacity);
void tp_read_name(TpReader *in, char *name, size_t capacity);
HalLook tp_read_look(TpReader *in);

/* A writer that runs out of room drops the rest and says so. */
typedef struct {
    char *next;
    char *end;
    bool overflowed;
} TpWriter;

static inline void tp_put_char(TpWriter *out, char character)
{
    if (out->next < out->end)
        *out->next++ = character;
    else
        out->overflowed = true;
}

void tp_put(TpWriter *out, const char *text);
void tp_put_escaped(TpWriter *out, const char *text);
void tp_put_number(TpWriter *out, uint32_t number);
void tp_put_hex(TpWriter *out, uint32_t number, unsigned digits);
void tp_put_look(TpWriter *out, HalLook look);

bool tp_same_text(const char *a, const char *b);

#endif
