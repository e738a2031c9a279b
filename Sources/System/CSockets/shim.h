// What the system offers for asking whose a socket is.
#ifdef __APPLE__
#include <libproc.h>
#else
#include <sys/socket.h>
#include <netinet/in.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#endif
