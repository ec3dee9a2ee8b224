/* The host board's stand-ins for non-volatile memory and for a maker's own commands. */
#ifndef PROVISION_H
#define PROVISION_H

#include "testport.h"

void provision_read(const char *name, char *text);
bool provision_write(const char *name, const char *text);
bool provision_call(const char *command, char *reply);

#endif
