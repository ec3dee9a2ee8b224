/* The letters and numbers typed so far. */
#include "am_console.h"

static bool is_letter(unsigned key) { return am_key_among(key, AM_KEY_A, AM_ROWS); }
static bool is_number(unsigned key) { return am_key_among(key, AM_KEY_1, AM_COLUMNS); }

void am_entry_add(unsigned key)
{
    AmEntry *entry = &am.game.entry;
    if (!is_letter(key) && !is_number(key))
        return;
    if (entry->length < AM_ENTRY_KEYS)
        entry->keys[entry->length] = (uint8_t)key;
    entry->length++;
}

bool am_entry_read(AmCell *cells, unsigned count)
{
    const AmEntry *entry = &am.game.entry;
    if (entry->length != 2 * count)
        return false;
    for (unsigned i = 0; i < count; i++) {
        uint8_t letter = entry->keys[2 * i], number = entry->keys[2 * i + 1];
        if (!is_letter(letter) || !is_number(number))
            return false;
        cells[i] = am_cell(letter - AM_KEY_A, number - AM_KEY_1);
    }
    return true;
}

void am_entry_refuse(void)
{
    AM_ANNOUNCE(AM_SAY_INCORRECT);
    am_enter(am.game.state);
}
