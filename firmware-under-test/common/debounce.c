#include "debounce.h"

void debounce_scan(Debounce *debounce, const HalKeys *contacts, HalTime now)
{
    for (unsigned word = 0; word < HAL_KEY_WORDS; word++) {
        uint32_t moved = contacts->words[word] ^ debounce->closed.words[word];
        for (unsigned key = word * 32; moved; key++, moved >>= 1) {
            if (!(moved & 1))
                continue;
            if (!hal_keys_has(contacts, key))
                debounce->settled_at[key] = now + DEBOUNCE_MS;
            else if (now >= debounce->settled_at[key])
                hal_keys_add(&debounce->pressed, key);
        }
        debounce->closed.words[word] = contacts->words[word];
    }
}

int debounce_take_press(Debounce *debounce)
{
    for (unsigned word = 0; word < HAL_KEY_WORDS; word++) {
        if (!debounce->pressed.words[word])
            continue;
        unsigned key = word * 32;
        while (!hal_keys_has(&debounce->pressed, key))
            key++;
        hal_keys_remove(&debounce->pressed, key);
        return (int)key;
    }
    return DEBOUNCE_NO_KEY;
}
