#include "am_grid.h"

bool am_berth(AmCell first, AmDirection direction, unsigned length, AmCells *berth)
{
    bool down = direction == AM_DOWN;
    unsigned room = (unsigned)(down ? AM_ROWS - am_row(first) : AM_COLUMNS - am_column(first));
    if (length > room)
        return false;
    berth->count = length;
    for (unsigned i = 0; i < length; i++)
        berth->at[i] = (AmCell)(first + i * (down ? AM_COLUMNS : 1));
    return true;
}
