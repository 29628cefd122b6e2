/* Banners written as rules, for tests and benchmarks. Each is the start of a RULESMODEL call, and
 * holds no per cent sign, so that it can stand in a format. */
#ifndef LOOTODDS_TESTS_RULES_TABLES_H
#define LOOTODDS_TESTS_RULES_TABLES_H

/* Soft pity from pull 74, and a 50/50 that is won after a loss. */
#define RULES_BANNER                                                                               \
    "RULESMODEL(\"rules\",{"                                                                       \
    "\"pull\",\"\",\"MIN(1,base+0.06*MAX(0,pity-72))\",\"hit=1; pity=0\";"                         \
    "\"pull\",\"\",\"\",\"hit=0; pity=pity+1\";"                                                   \
    "\"coin\",\"hit\",\"IF(lost,1,0.5)\",\"copies=copies+1; lost=0\";"                             \
    "\"coin\",\"hit\",\"\",\"lost=1\"},"                                                           \
    "\"values\",{\"base\",0.006;\"pity\",0;\"hit\",0;\"lost\",0;\"copies\",0}"

/* The same, as PITY's first arguments. */
#define PITY_BANNER                                                                                \
    "PITYMODEL(\"base\",0.006,\"soft\",74,\"step\",0.06,\"hard\",90,\"featured\",{0.5,1}"

/* Endfield: every hit is a coin, pull 120 is sure unless a hit has given a copy, and each 240 pulls
 * give a copy. */
#define RULES_ENDFIELD                                                                             \
    "RULESMODEL(\"rules\",{"                                                                       \
    "\"\",\"\",\"\",\"n=n+1; sure=AND(fresh,n=120)\";"                                             \
    "\"pull\",\"\",\"IF(OR(sure,pity=79),1,base+0.05*MAX(0,pity-64))\",\"hit=1; pity=0\";"         \
    "\"pull\",\"\",\"\",\"hit=0; pity=pity+1\";"                                                   \
    "\"coin\",\"hit\",\"IF(sure,1,0.5)\",\"copies=copies+1; fresh=0\";"                            \
    "\"spark\",\"n=240\",\"\",\"n=0; copies=copies+1\"},"                                          \
    "\"values\",{\"base\",0.008;\"n\",0;\"sure\",0;\"fresh\",1;\"pity\",0;\"hit\",0;\"copies\",0}"

#endif
