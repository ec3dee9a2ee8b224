#include "provision.h"

#include <string.h>

/* It lasts as long as the process does. */
static struct Entry {
    char name[TESTPORT_TEXT_SIZE];
    char text[TESTPORT_TEXT_SIZE];
} entries[16];

/* The entry of that name, or else the first that is free. */
static struct Entry *find(const char *name)
{
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++)
        if (!entries[i].name[0] || !strcmp(entries[i].name, name))
            return &entries[i];
    return NULL;
}

static void copy(char *to, const char *from) { memcpy(to, from, strlen(from) + 1); }

void provision_read(const char *name, char *text)
{
    const struct Entry *entry = find(name);
    if (entry)
        copy(text, entry->text);
}

bool provision_write(const char *name, const char *text)
{
    struct Entry *entry = find(name);
    if (!entry)
        return false;
    copy(entry->name, name);
    copy(entry->text, text);
    return true;
}

bool provision_call(const char *command, char *reply)
{
    if (strcmp(command, "PING"))
        return false;
    copy(reply, "PONG");
    return true;
}
