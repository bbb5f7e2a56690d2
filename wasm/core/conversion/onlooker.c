#include "core/conversion/onlooker.h"

const Onlooker *onlooker;
