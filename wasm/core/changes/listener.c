#include "core/changes/listener.h"

const Listener *listener;
