# Stand-ins for the official images, cut from one Debian root. Each has the user, entry point, paths
# and volumes of its original, and loses the tools that its original lacks.
FROM stand-in/root AS debian
RUN userdel prometheus
ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin

FROM debian AS postgres
RUN groupadd -g 999 postgres && useradd -u 999 -g 999 -d /var/lib/postgresql postgres \
 && install -d -o postgres -g postgres -m 1777 /var/lib/postgresql \
 && install -d -o postgres -g postgres -m 3777 /var/run/postgresql \
 && rm -r /usr/bin/curl /opt/servers/bin/restic /bin/busybox /etc/ssl/certs
COPY postgres-entrypoint.sh /usr/local/bin/docker-entrypoint.sh
ENV PATH=$PATH:/opt/servers/bin PG_MAJOR=18 PGDATA=/var/lib/postgresql/18/docker
VOLUME /var/lib/postgresql
EXPOSE 5432
STOPSIGNAL SIGINT
ENTRYPOINT ["docker-entrypoint.sh"]
CMD ["postgres"]

FROM debian AS redis
RUN groupadd -g 999 redis && useradd -u 999 -g 999 redis && install -d -o redis -g redis /data \
 && ln -s /opt/servers/bin/redis-server /opt/servers/bin/redis-cli /usr/local/bin \
 && rm /usr/bin/curl /bin/busybox
WORKDIR /data
EXPOSE 6379
ENTRYPOINT ["env"]
CMD ["redis-server"]

FROM debian AS nginx
RUN groupadd -g 101 nginx && useradd -u 101 -g 101 nginx && rm /bin/busybox \
 && ln -s /opt/servers/sbin/nginx /usr/sbin
EXPOSE 80
STOPSIGNAL SIGQUIT
ENTRYPOINT ["env"]
CMD ["nginx", "-g", "daemon off;"]

FROM debian AS busybox
RUN ln -s /bin/busybox /bin/wget && ln -s prometheus-alertmanager /usr/bin/alertmanager \
 && install -d -o nobody -g nogroup /prometheus /alertmanager \
 && rm /usr/bin/curl /bin/bash

FROM busybox AS prometheus
USER nobody
WORKDIR /prometheus
VOLUME /prometheus
EXPOSE 9090
ENTRYPOINT ["/bin/prometheus"]

FROM busybox AS alertmanager
USER nobody
WORKDIR /alertmanager
VOLUME /alertmanager
EXPOSE 9093
ENTRYPOINT ["/bin/alertmanager"]

FROM busybox AS restic
RUN cp /opt/servers/bin/restic /usr/bin
ENTRYPOINT ["/usr/bin/restic"]

# The Node image, after the base image's script.
FROM debian AS base
RUN groupadd -g 1000 node && useradd -u 1000 -g 1000 -m node \
 && rm /usr/bin/curl /bin/busybox
COPY node /usr/local/bin/node
ENTRYPOINT ["env"]
CMD ["node"]
