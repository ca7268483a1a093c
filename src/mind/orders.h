/* Orders: a top goal from the game or a script, which the brain's own goals wait behind. */
#ifndef GR_ORDERS_H
#define GR_ORDERS_H

#include "mind/think.h"

extern const gr_module gr_orders_module;

/* From a lane alone. `order->calls` is set, and its arguments have been checked. 0 on failure. */
uint32_t gr_give_order(gr_lane *lane, uint32_t slot, const grue_order *order);
void gr_cancel_order(gr_lane *lane, uint32_t slot);
bool gr_has_order(const grue_world *world, uint32_t slot);
bool gr_lane_has_orders(const gr_lane *lane);

/* For the think: an event may break the order; a waiting one starts; the running one has ended. */
void gr_order_feel(gr_think *think, const grue_event *event);
void gr_order_think(gr_think *think);
void gr_order_ended(gr_think *think, grue_order_end end);

#endif
